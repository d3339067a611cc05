-- nvim --headless FILE -l headless.lua LINE COLUMN BAD_CHARACTER TIMEOUT_MS
-- Goes through the main job with no screen at all, and prints what it saw as JSON.

local line, column, bad, timeout = tonumber(arg[1]), tonumber(arg[2]), arg[3], tonumber(arg[4])
assert(line and column and bad and timeout, 'wrong arguments')

---@generic T
---@param get fun(): T[]
---@return T[]
local function await(get)
  assert(vim.wait(timeout, function()
    return #get() > 0
  end))
  return get()
end

local seen = {}

seen.hints = vim.tbl_map(
  function(entry)
    return entry.inlay_hint.label
  end,
  await(function()
    return vim.lsp.inlay_hint.get({ bufnr = 0 })
  end)
)

vim.fn.cursor(line, column)
vim.lsp.buf.hover()
local float = await(function()
  return { vim.b.lsp_floating_preview }
end)[1]
seen.hover = table.concat(vim.api.nvim_buf_get_lines(vim.fn.winbufnr(float), 0, -1, true), '\n')

vim.lsp.buf.code_action({
  apply = true,
  filter = function(action)
    return vim.startswith(action.title, 'Solve')
  end,
})
assert(vim.wait(timeout, function()
  return vim.bo.modified
end))
seen.solved = vim.fn.getline(1, '$')

vim.fn.cursor(line, column)
vim.cmd.normal({ 'r' .. bad, bang = true })
seen.errors = vim.tbl_map(
  function(diagnostic)
    return diagnostic.message
  end,
  await(function()
    return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
  end)
)

io.stdout:write(vim.json.encode(seen))
