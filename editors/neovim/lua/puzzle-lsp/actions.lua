---Runs the server's commands on the puzzle under the cursor.
local M = {}

local catalog = require('puzzle-lsp.catalog')
local cells = require('puzzle-lsp.cells')
local game = require('puzzle-lsp.game')
local message = require('puzzle-lsp.message')
local server = require('puzzle-lsp.server')

---Quick actions finish before their progress would be worth reading.
local QUIET_MS = 500
---The server gives up by itself, and CTRL-C ends the wait sooner.
local LONGEST_WAIT_MS = 3600 * 1000

---Neovim shows no progress by itself.
---@param client vim.lsp.Client
---@return fun(erase: boolean) stop
local function echo_progress(client)
  local timer = assert(vim.uv.new_timer())
  local echoed = false
  local function echo()
    local _, title = next(client.progress.pending)
    if client:is_stopped() then
      timer:stop()
    elseif title and not timer:is_closing() and vim.fn.mode() == 'n' then
      echoed = true
      vim.cmd.redraw()
      vim.api.nvim_echo({ { title .. '… (:PuzzleCancel stops it)' } }, false, {})
    end
  end
  timer:start(QUIET_MS, QUIET_MS, vim.schedule_wrap(echo))
  return function(erase)
    timer:close()
    if echoed and erase then
      vim.api.nvim_echo({}, false, {})
    end
  end
end

---@alias puzzle-lsp.Answer { ok: boolean, message: string? }

---Keys that follow a quick command wait for it. A slow one goes on in the background.
---@param command string
---@param argument table Gets the document and, in a text buffer, the cursor's position.
---@param wait_ms? integer
---@param answered? fun(answer: puzzle-lsp.Answer, client: vim.lsp.Client)
---@return boolean ok Whether it succeeded within the wait.
function M.execute(command, argument, wait_ms, answered)
  local buf = vim.api.nvim_get_current_buf()
  local client = server.ready(buf)
  if not client then
    return false
  end
  argument.uri = vim.uri_from_bufnr(buf)
  if server.can_attach(buf) and not argument.position then
    argument.position = vim.lsp.util.make_position_params(0, client.offset_encoding).position
  end
  local stop_progress = echo_progress(client)
  local ok = nil
  local params = { command = command, arguments = { argument } }
  server.request(client, 'workspace/executeCommand', params, function(err, answer)
    -- A message has taken the progress's place already, or soon will.
    stop_progress(not (answer and answer.message))
    if err then
      message.error(err.message)
    elseif answered then
      answered(answer, client)
    end
    ok = not err and answer.ok
  end, buf)
  vim.wait(wait_ms or QUIET_MS, function()
    return ok ~= nil or client:is_stopped()
  end, 1)
  return ok or false
end

---@param puzzle puzzle-lsp.Cells
---@return puzzle-lsp.Span?
local function first_cell(puzzle)
  return cells.locate(puzzle, vim.fn['repeat']({ 1 }, #puzzle.size))
end

---An action that rewrites the puzzle may throw the cursor anywhere.
---@param before puzzle-lsp.Cells The cell that it was on.
local function return_to(before)
  local first = first_cell(before)
  local now = first and cells.on_lines(before.buf, first.line, first.line)
  if not now then
    return
  end
  local place = {}
  for axis, length in ipairs(now.size) do
    place[axis] = math.min(before.list[1].place[axis], length)
  end
  cells.go_to(cells.locate(now, place) or now.list[1])
end

---A new puzzle is the first that has a cell on or below the first line that changed.
---@param buf integer
---@param old string[] The lines before it was written.
local function go_to_new_puzzle(buf, old)
  local new = vim.api.nvim_buf_get_lines(buf, 0, -1, true)
  local changed = 1
  while changed < #new and new[changed] == old[changed] do
    changed = changed + 1
  end
  for line = changed - 1, #new - 1 do
    local found = cells.on_lines(buf, line, line)
    if found then
      return cells.go_to(first_cell(found) or found.list[1])
    end
  end
end

---@class puzzle-lsp.RunOptions
---@field size? string
---@field difficulty? string
---@field seed? integer
---@field step? integer Which step of a hint to show, from 0.
---@field position? lsp.Position By default the cursor's.

---@param action string
---@param options? puzzle-lsp.RunOptions
---@param wait_ms? integer
---@return boolean ok Whether it succeeded within the wait.
function M.run(action, options, wait_ms)
  local buf, tick = vim.api.nvim_get_current_buf(), vim.b.changedtick
  local argument = vim.tbl_extend('force', options or {}, { action = action, quiet = true })
  local before, is_waiting = cells.at_cursor(), true
  local is_starter = catalog.starter(server.serving(buf), action) ~= nil
  local old = is_starter and vim.api.nvim_buf_get_lines(buf, 0, -1, true)
  local ok = M.execute('puzzleLsp.run', argument, wait_ms, function(answer, client)
    local is_here = answer.ok and vim.api.nvim_get_current_buf() == buf
    if is_here and action == 'hint' and game.show_hint(client, argument.step ~= nil) then
      return
    end
    if is_here and old then
      go_to_new_puzzle(buf, old)
    elseif is_here and is_waiting and before and vim.b.changedtick ~= tick then
      return_to(before)
    end
    if answer.message then
      message.show(answer.message, answer.ok and vim.log.levels.INFO or vim.log.levels.WARN)
    end
  end)
  is_waiting = false
  return ok
end

---For a key, since the keys after it count on what it does.
---@param action string
---@param options? puzzle-lsp.RunOptions
---@return boolean ok
function M.run_and_wait(action, options)
  return M.run(action, options, LONGEST_WAIT_MS)
end

---@return boolean cancelled Whether anything was running.
function M.cancel()
  local cancelled = false
  for _, client in ipairs(server.clients()) do
    for token in pairs(client.progress.pending) do
      client:notify('window/workDoneProgress/cancel', { token = token })
      cancelled = true
    end
  end
  return cancelled
end

return M
