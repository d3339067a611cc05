---Draws the status line over each puzzle, from the server's code lenses.
---
---Neovim's own display follows only edits, and a status also changes when a search ends or the
---mode does. Running a lens is left to Neovim.
local M = {}

local text = require('puzzle-lsp.text')

local namespace = vim.api.nvim_create_namespace('puzzle-lsp.lens')

---A virtual line above the first line shows only if the window is told to make room for it.
---@param buf integer
function M.reveal_topmost(buf)
  for _, win in ipairs(vim.fn.win_findbuf(buf)) do
    vim.api.nvim_win_call(win, function()
      if vim.fn.line('w0') == 1 then
        vim.fn.winrestview({
          topfill = vim.api.nvim_win_text_height(win, { start_row = 0, end_row = 0 }).fill,
        })
      end
    end)
  end
end

---@param buf integer
---@param lenses lsp.CodeLens[]
local function draw(buf, lenses)
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
  local titles = vim.defaulttable()
  for _, lens in ipairs(lenses) do
    table.insert(titles[lens.range.start.line], text.printable(lens.command.title))
  end
  if text.is_blank(buf) then
    titles[0] = { 'Type a puzzle, or start one with :PuzzleNew' }
  end
  for line, on_line in pairs(titles) do
    vim.api.nvim_buf_set_extmark(buf, namespace, line, 0, {
      virt_lines = { { { table.concat(on_line, ' | '), 'PuzzleInlay' } } },
      virt_lines_above = true,
      strict = false,
    })
  end
  M.reveal_topmost(buf)
end

---@param client vim.lsp.Client
---@param buf integer
function M.refresh(client, buf)
  local params = { textDocument = vim.lsp.util.make_text_document_params(buf) }
  client:request('textDocument/codeLens', params, function(_, lenses, context)
    if not client.attached_buffers[buf] or vim.lsp.util.buf_versions[buf] ~= context.version then
      return
    end
    draw(buf, lenses or {})
    if vim.fn.has('nvim-0.12') == 0 then
      ---@diagnostic disable-next-line: deprecated -- Neovim 0.11 runs only lenses that it has seen.
      vim.lsp.codelens.save(lenses, buf, client.id)
    end
  end, buf)
end

return M
