---Runs the server's commands on the puzzle under the cursor.
local M = {}

local cells = require('puzzle-lsp.cells')
local cursor = require('puzzle-lsp.cursor')
local game = require('puzzle-lsp.game')
local hint = require('puzzle-lsp.hint')
local message = require('puzzle-lsp.message')
local server = require('puzzle-lsp.server')

---Quick actions finish before their progress would be worth reading.
local QUIET_MS = 500
---The server gives up by itself, and CTRL-C ends the wait sooner.
local MAX_WAIT_MS = 3600 * 1000

---@class puzzle-lsp.Answer
---@field ok boolean
---@field message? string
---@field index? integer That of the puzzle that a starter wrote.
---@field is_late? boolean The user has had the keyboard back meanwhile.

---Neovim shows no progress by itself.
---@param client vim.lsp.Client
---@param stopper string What stops the action.
---@return fun() stop
local function echo_progress(client, stopper)
  local timer = assert(vim.uv.new_timer())
  local function echo()
    local _, title = next(client.progress.pending)
    if client:is_stopped() then
      timer:stop()
    elseif title and not timer:is_closing() and vim.fn.mode() == 'n' then
      vim.cmd.redraw()
      vim.api.nvim_echo({ { ('%s… (%s stops it)'):format(title, stopper) } }, false, {})
    end
  end
  timer:start(0, QUIET_MS, vim.schedule_wrap(echo))
  return function()
    timer:close()
    vim.cmd.redraw()
    vim.api.nvim_echo({}, false, {})
  end
end

---Keys that follow a quick command wait for it. A slow one goes on in the background.
---@param command string
---@param argument table Gets the document and, in a text buffer, the cursor's position.
---@param succeeded fun(answer: puzzle-lsp.Answer, client: vim.lsp.Client) A failure is told here.
---@param must_wait? boolean Even for a slow one.
---@return boolean ok Whether it has succeeded already.
function M.execute(command, argument, succeeded, must_wait)
  local client = server.ready(0)
  if not client then
    return false
  end
  argument.uri = vim.uri_from_bufnr(0)
  if server.can_attach(0) and not argument.position then
    argument.position = vim.lsp.util.make_position_params(0, client.offset_encoding).position
  end

  ---@type puzzle-lsp.Answer?, fun()?
  local answer, stop_progress
  local is_late = false
  local params = { command = command, arguments = { argument } }
  server.request(client, 'workspace/executeCommand', params, function(err, result)
    answer = result or { ok = false, message = err and err.message }
    answer.is_late = is_late
    if stop_progress then
      stop_progress()
    end
    if answer.ok then
      succeeded(answer, client)
    elseif answer.message then
      message.show(answer.message, vim.log.levels.WARN)
    end
  end, 0)

  local function is_over()
    return answer ~= nil or client:is_stopped()
  end
  vim.wait(QUIET_MS, is_over, 1)
  if not is_over() then
    stop_progress = echo_progress(client, must_wait and 'CTRL-C' or ':PuzzleCancel')
    if must_wait and not vim.wait(MAX_WAIT_MS, is_over, 1) then
      M.cancel()
    end
  end
  is_late = true
  return answer ~= nil and answer.ok
end

---@class puzzle-lsp.RunOptions
---@field size? string
---@field difficulty? string
---@field symmetry? string
---@field seed? integer
---@field step? integer Which step of a hint to show, from 0.
---@field position? lsp.Position By default the cursor's.

---@param action string
---@param options? puzzle-lsp.RunOptions
---@param must_wait? boolean For a key, since the keys after it count on what it does.
---@return boolean ok Whether it has succeeded already.
function M.run(action, options, must_wait)
  local buf, tick = vim.api.nvim_get_current_buf(), vim.b.changedtick
  local argument = vim.tbl_extend('force', options or {}, { action = action, quiet = true })
  local before = cells.at_cursor()
  local is_hint_read = action == 'apply-hint' and hint.shown(buf)
  return M.execute('puzzleLsp.run', argument, function(answer, client)
    if vim.api.nvim_get_current_buf() == buf then
      if action == 'hint' and game.show_hint(client, argument.step ~= nil) then
        return
      elseif answer.index then
        cursor.go_to_start({ client = client, buf = buf, index = answer.index })
      elseif before and not answer.is_late and vim.b.changedtick ~= tick then
        cursor.return_to(before)
      end
    end
    if answer.message and not is_hint_read then
      message.show(answer.message)
    end
  end, must_wait)
end

---Offers every action that applies here, where the code actions are only the usual few.
---@param client vim.lsp.Client
function M.choose(client)
  local preview = game.preview_now(client)
  if not preview or #preview.offers == 0 then
    return vim.lsp.buf.code_action()
  end
  local function title(offer)
    return offer.title
  end
  vim.ui.select(preview.offers, { prompt = 'Action', format_item = title }, function(offer)
    if offer then
      M.run(offer.action)
    end
  end)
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
