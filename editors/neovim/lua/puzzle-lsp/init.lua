---`setup`, for plugin managers that call one. The plugin works without it.
local M = {}

---@class puzzle-lsp.Options
---@field server? string As `vim.g.puzzle_lsp_server`.
---@field keys? boolean|table<string, string|string[]|false> As `vim.g.puzzle_lsp_keys`.
---@field settings? table The server's settings, without their `puzzleLsp` key.

---@param options? puzzle-lsp.Options
function M.setup(options)
  options = options or {}
  for name, value in pairs(options) do
    if name == 'server' or name == 'keys' then
      vim.g['puzzle_lsp_' .. name] = value
    elseif name == 'settings' then
      vim.lsp.config('puzzle_lsp', { settings = { puzzleLsp = value } })
    else
      local advice = 'puzzle-lsp has no option "%s". See :help puzzle-lsp.setup()'
      vim.notify(advice:format(name), vim.log.levels.WARN)
    end
  end

  -- A plugin manager may load this after the first files have opened.
  vim.schedule(function()
    for _, buf in ipairs(vim.api.nvim_list_bufs()) do
      if vim.api.nvim_buf_is_loaded(buf) and vim.bo[buf].filetype == '' then
        local filetype = vim.filetype.match({ buf = buf })
        if filetype and vim.list_contains({ 'chest', 'ohno', 'vox', 'magicavoxel' }, filetype) then
          vim.bo[buf].filetype = filetype
        end
      end
    end
  end)
end

return M
