package model

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
)

// Endpoint is a model on a server.
type Endpoint struct {
	// Provider is "anthropic", or else the server speaks OpenAI's chat API.
	Provider string
	Model    string
	// BaseURL is the provider's own if it is empty. Key is optional, as local servers need none.
	BaseURL, Key string
}

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// request is a POST of JSON.
type request struct {
	url    string
	header http.Header
	body   map[string]any
}

// maxTokens bounds a reply where the API demands a bound.
const maxTokens = 4096

// request leaves the temperature alone, since reasoning models refuse to have it set.
func (e Endpoint) request(system string, messages []message) request {
	r := request{header: http.Header{"Content-Type": {"application/json"}}, body: map[string]any{"model": e.Model}}
	base := strings.TrimRight(e.BaseURL, "/")
	if e.Provider == "anthropic" {
		r.url = strings.TrimSuffix(cmp.Or(base, "https://api.anthropic.com"), "/v1") + "/v1/messages"
		r.header.Set("Anthropic-Version", "2023-06-01")
		if e.Key != "" {
			r.header.Set("X-Api-Key", e.Key)
		}
		r.body["system"], r.body["messages"], r.body["max_tokens"] = system, messages, maxTokens
		return r
	}
	r.url = cmp.Or(base, "https://api.openai.com/v1") + "/chat/completions"
	if e.Key != "" {
		r.header.Set("Authorization", "Bearer "+e.Key)
	}
	r.body["messages"] = append([]message{{"system", system}}, messages...)
	r.body["response_format"] = map[string]string{"type": "json_object"}
	return r
}

// response has the fields of both APIs.
type response struct {
	Choices []struct {
		Message      struct{ Content, Refusal string }
		FinishReason string `json:"finish_reason"`
	}
	Content    []struct{ Type, Text string }
	StopReason string `json:"stop_reason"`
}

func replyIn(body []byte) (string, error) {
	var r response
	if json.Unmarshal(body, &r) != nil || len(r.Choices) == 0 && r.Content == nil {
		return "", errors.New("the server's response is no chat reply; check `llm.baseUrl` and `llm.provider`")
	}
	var reply string
	for _, block := range r.Content {
		if block.Type == "text" {
			reply += block.Text
		}
	}
	reason := r.StopReason
	if len(r.Choices) > 0 {
		reply, reason = r.Choices[0].Message.Content, r.Choices[0].FinishReason
		if r.Choices[0].Message.Refusal != "" {
			reason = "refusal"
		}
	}
	switch reason {
	case "refusal", "content_filter":
		return "", errors.New("the model refused to answer")
	case "length", "max_tokens":
		return "", errors.New("the model ran out of tokens before it finished its answer")
	}
	return reply, nil
}

// complaintIn returns the message of an error's body, or else all of it.
func complaintIn(body []byte) string {
	var r struct{ Error struct{ Message string } }
	if json.Unmarshal(body, &r) == nil && r.Error.Message != "" {
		return r.Error.Message
	}
	return string(body)
}
