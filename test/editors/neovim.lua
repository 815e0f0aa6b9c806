-- Scenes for neovim.test.mjs. Each acts as a user would, and returns what it saw.
local scenes = {}

local function wait_for(what, condition)
  assert(vim.wait(15000, condition, 10), "gave up waiting for " .. what)
end

local function open(file)
  vim.cmd.edit(file)
  wait_for("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
  return vim.lsp.get_clients({ bufnr = 0 })[1]
end

local function diagnostics(count)
  wait_for(count .. " diagnostics", function() return #vim.diagnostic.get(0) == count end)
  local seen = vim.tbl_map(function(d) return (d.lnum + 1) .. " " .. d.code end, vim.diagnostic.get(0))
  table.sort(seen)
  return seen
end

local function line_of(file, number)
  return vim.fn.getbufoneline(vim.fn.bufnr(file), number)
end

function scenes.diagnostics()
  open("mistakes.flow")
  local before = diagnostics(3)
  vim.cmd("%s/pasword/password/")
  return { before = before, after = diagnostics(2) }
end

function scenes.configuration()
  open("flow.config.yaml")
  vim.cmd("%s/description/summary/")
  return diagnostics(1)
end

function scenes.completion()
  local client = open("invoices.flow")
  vim.cmd([[%s/secrets\.username/secrets. /]])
  vim.cmd("normal! $")
  local position = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local list = client:request_sync("textDocument/completion", position, 60000, 0).result
  local labels = vim.tbl_map(function(item) return item.label end, list.items or list)
  table.sort(labels)
  return labels
end

function scenes.rename()
  open("invoices.flow")
  vim.fn.search("billing")
  vim.lsp.buf.rename("ledger")
  wait_for("the rename", function() return vim.bo.modified end)
  return {
    ["invoices.flow"] = line_of("invoices.flow", 3),
    ["mistakes.flow"] = line_of("mistakes.flow", 3),
    ["flow.config.yaml"] = line_of("flow.config.yaml", 2),
  }
end

function scenes.run()
  local seen = {}
  vim.lsp.handlers["window/showMessage"] = function(_, shown) seen.message = shown.message end
  vim.lsp.handlers["workspace/executeCommand"] = function(failure, report) seen.report = report or failure end

  open("invoices.flow")
  wait_for("the lenses", function() return #vim.lsp.codelens.get({ bufnr = 0 }) > 0 end)
  seen.lenses = vim.tbl_map(function(entry) return entry.lens.command.title end, vim.lsp.codelens.get({ bufnr = 0 }))
  vim.cmd([[%s/$params\.status/"Paid"/]])
  vim.cmd.FlowRun()
  wait_for("the end of the run", function() return seen.message and seen.report end)
  return seen
end

io.stdout:write(vim.json.encode(scenes[arg[1]]()))
