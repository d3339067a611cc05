-- puzzle-lsp's install script copies this to site/plugin. lazy.nvim turns Neovim's packages off
-- but still runs that folder, so this loads the linked plugin where nothing else has.

local link = vim.fs.joinpath(vim.fn.stdpath('data'), 'site/pack/puzzle-lsp/start/puzzle-lsp')
local is_on_path = #vim.api.nvim_get_runtime_file('lsp/puzzle_lsp.lua', false) > 0

if not is_on_path and vim.uv.fs_stat(link) then
  vim.opt.runtimepath:prepend(link)
  vim.cmd.runtime({ 'plugin/puzzle-lsp.lua' })
  vim.cmd.runtime({ 'ftdetect/puzzle-lsp.lua' })
end
