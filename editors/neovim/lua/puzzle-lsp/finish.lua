---The end of a game: a wave runs over the board, and leaves it as red and blue tiles.
local M = {}

local caption = require('puzzle-lsp.caption')
local message = require('puzzle-lsp.message')

local WAVE_MS = 900

local namespace = vim.api.nvim_create_namespace('puzzle-lsp.finish')

---@param buf integer
function M.clear(buf)
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
end

---@param buf integer
---@param cell puzzle-lsp.Cell
---@param stop integer Where its tile ends, which takes in the space after it.
local function tile(buf, cell, stop)
  vim.api.nvim_buf_set_extmark(buf, namespace, cell.line, cell.start, {
    end_col = stop,
    hl_group = cell.value == '#' and 'PuzzleSolvedRed' or 'PuzzleSolvedBlue',
    priority = vim.hl.priorities.user,
  })
end

---@param board puzzle-lsp.Cells All of a solved game, in the current buffer.
---@param is_news boolean Whether the last edit solved it.
function M.show(board, is_news)
  local buf, tick = board.buf, vim.b[board.buf].changedtick
  local rows, columns = board.size[1], board.size[2]
  M.clear(buf)
  for number, cell in ipairs(board.list) do
    local following = board.list[number + 1]
    local stop = following and following.line == cell.line and following.start or cell.stop
    local distance = (cell.place[1] + cell.place[2] - 2) / (rows + columns)
    vim.defer_fn(function()
      if vim.api.nvim_buf_is_loaded(buf) and vim.b[buf].changedtick == tick then
        tile(buf, cell, stop)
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
  if not caption.draw(namespace, board, { {}, banner, next_steps }) and is_news then
    message.show('★ Solved! ★ :PuzzleNewGame starts another.')
  end
end

return M
