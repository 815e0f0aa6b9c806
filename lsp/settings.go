package lsp

// settings are the options that may change while the server runs.
type settings struct {
	browserPath string
	keepBrowser bool
}

func (s *server) configure(given capabilities) {
	path, _ := given.at("browserPath").(string)
	s.settings.Store(&settings{browserPath: path, keepBrowser: given.has("keepBrowser")})
}

type configurationParams struct {
	Settings any `json:"settings"`
}

func (s *server) didChangeConfiguration(params *configurationParams) {
	if ours := (capabilities{params.Settings}).at(serverName); ours != nil {
		s.configure(capabilities{ours})
	}
}
