---The end of a game: a wave runs over the board, and leaves it as red and blue tiles.
local M = {}

local caption = require('puzzle-lsp.caption')
local catalog = require('puzzle-lsp.catalog')
local message = require('puzzle-lsp.message')

local WAVE_MS = 900

local namespace = vim.api.nvim_create_namespace('puzzle-lsp.finish')

---@param buf integer
function M.clear(buf)
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
end

---@param buf integer
---@param cell puzzle-lsp.Cell
---@param group string
---@param stop integer Where its tile ends, which takes in the space after it.
---@param is_padded boolean Whether to add that space, at the end of a line.
local function tile(buf, cell, group, stop, is_padded)
  local options = { end_col = stop, hl_group = group, priority = vim.hl.priorities.user }
  vim.api.nvim_buf_set_extmark(buf, namespace, cell.line, cell.start, options)
  if is_padded then
    options = { virt_text = { { ' ', group } }, virt_text_pos = 'inline', right_gravity = false }
    vim.api.nvim_buf_set_extmark(buf, namespace, cell.line, stop, options)
  end
end

---@param board puzzle-lsp.Cells All of a solved game, in the current buffer.
---@param is_news boolean Whether the last edit solved it.
function M.show(board, is_news)
  local buf, tick = board.buf, vim.b[board.buf].changedtick
  local rows, columns = board.size[1], board.size[2]
  local is_spaced = columns > 1 and board.list[2].start > board.list[1].stop
  local red = catalog.symbol(assert(catalog.language(board.client, buf)), 'red')
  M.clear(buf)
  for number, cell in ipairs(board.list) do
    local following = board.list[number + 1]
    local stop = following and following.line == cell.line and following.start or cell.stop
    local distance = (cell.place[1] + cell.place[2] - 2) / (rows + columns)
    vim.defer_fn(function()
      if vim.api.nvim_buf_is_loaded(buf) and vim.b[buf].changedtick == tick then
        local group = cell.value == red and 'PuzzleSolvedRed' or 'PuzzleSolvedBlue'
        tile(buf, cell, group, stop, is_spaced and cell.place[2] == columns)
      end
    end, is_news and math.floor(distance * WAVE_MS) or 0)
  end

  local banner = { { ' ★ Solved! ★ ', 'PuzzleSolved' } }
  local next_steps = {
    { ':PuzzleNewGame', 'PuzzleKey' },
    { ' for another   ', 'PuzzleInlay' },
    { ':PuzzleStartOver', 'PuzzleKey' },
    { ' for this one again', 'PuzzleInlay' },
  }
  local fits = caption.draw(namespace, board, { {}, banner, next_steps })
  if is_news and fits then
    -- The last message is about a game that is over.
    vim.api.nvim_echo({}, false, {})
  elseif is_news then
    message.show('★ Solved! ★ :PuzzleNewGame starts another.')
  end
end

return M
