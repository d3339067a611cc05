---Draws one step of a hint on the board, with its text below.
local M = {}

local caption = require('puzzle-lsp.caption')
local cells = require('puzzle-lsp.cells')
local mappings = require('puzzle-lsp.mappings')
local message = require('puzzle-lsp.message')
local text = require('puzzle-lsp.text')

---@class puzzle-lsp.Step
---@field text string
---@field color? 'red'|'blue'
---@field cells puzzle-lsp.Place[]
---@field clues puzzle-lsp.Place[]
---@field sees puzzle-lsp.Place[]
---@field ghosts { cell: puzzle-lsp.Place, color: 'red'|'blue' }[]
---@field broken puzzle-lsp.Place[]

---@class puzzle-lsp.Hint
---@field index integer
---@field count integer
---@field step puzzle-lsp.Step

local MAX_TEXT_WIDTH = 90
local GHOSTS = { red = 'PuzzleGhostRed', blue = 'PuzzleGhostBlue' }
local TILES = { red = 'PuzzleHintRed', blue = 'PuzzleHintBlue' }
---Stands where a hint proposes a colour. The colour's own symbol would look like a move.
local PROPOSED = '?'

local namespace = vim.api.nvim_create_namespace('puzzle-lsp.hint')

---@type { buf: integer, tick: integer, hint: puzzle-lsp.Hint }?
local current

function M.clear()
  if current and vim.api.nvim_buf_is_loaded(current.buf) then
    vim.api.nvim_buf_clear_namespace(current.buf, namespace, 0, -1)
  end
  current = nil
  vim.on_key(nil, namespace)
end

---The hint that a buffer shows. One that an edit has outdated is cleared.
---@param buf integer
---@return puzzle-lsp.Hint?
function M.shown(buf)
  if current and current.buf == buf and current.tick ~= vim.b[buf].changedtick then
    M.clear()
  end
  return current and current.buf == buf and current.hint or nil
end

---Later marks are drawn over earlier ones.
---@param board puzzle-lsp.Cells
---@param step puzzle-lsp.Step
local function mark_cells(board, step)
  local by_place = {}
  for _, cell in ipairs(board.list) do
    by_place[table.concat(cell.place, ',')] = cell
  end
  local priority = vim.hl.priorities.user
  ---@param places puzzle-lsp.Place[]
  ---@param group string
  ---@param symbol? string To show in place of the cell's own.
  local function mark(places, group, symbol)
    priority = priority + 1
    for _, place in ipairs(places) do
      local cell = by_place[table.concat(place, ',')]
      if cell then
        vim.api.nvim_buf_set_extmark(board.buf, namespace, cell.line, cell.start, {
          end_col = cell.stop,
          hl_group = group,
          virt_text = symbol and { { symbol, group } },
          virt_text_pos = 'overlay',
          hl_mode = 'combine',
          priority = priority,
        })
      end
    end
  end

  mark(step.sees, 'PuzzleHintSees')
  mark(step.cells, 'PuzzleHintCell')
  mark(step.clues, 'PuzzleHintClue')
  for _, ghost in ipairs(step.ghosts) do
    mark({ ghost.cell }, GHOSTS[ghost.color], PROPOSED)
  end
  if step.color then
    mark(step.cells, TILES[step.color], PROPOSED)
  end
  mark(step.broken, 'PuzzleHintBroken')
end

---Names the hint's keys, leaving out those that the user has turned off or taken.
---@param buf integer
---@param hint puzzle-lsp.Hint
---@return puzzle-lsp.Chunk[]
local function heading(buf, hint)
  local chunks = { { ('Hint %d/%d'):format(hint.index + 1, hint.count), 'PuzzleHintTitle' } }
  for _, entry in ipairs({
    { name = 'hint-back', label = ' back', applies = hint.index > 0 },
    { name = 'hint-next', label = ' next', applies = hint.index < hint.count - 1 },
    { name = 'hint-move', label = ' make the move', applies = true },
  }) do
    local key = entry.applies and mappings.label(buf, entry.name)
    if key then
      vim.list_extend(chunks, { { '   ' .. key, 'PuzzleKey' }, { entry.label, 'PuzzleInlay' } })
    end
  end
  return chunks
end

---@param board puzzle-lsp.Cells
---@param hint puzzle-lsp.Hint
local function explain(board, hint)
  local lines = { {}, heading(board.buf, hint) }
  for _, line in ipairs(text.wrapped(hint.step.text, math.min(caption.width(), MAX_TEXT_WIDTH))) do
    table.insert(lines, { { line, 'PuzzleHintText' } })
  end
  if caption.draw(namespace, board, lines) then
    message.close()
  else
    message.show(('Hint %d/%d: %s'):format(hint.index + 1, hint.count, hint.step.text))
  end
end

---@param client vim.lsp.Client
---@param buf integer The current buffer.
---@param preview puzzle-lsp.Preview One that has a hint.
---@param with_text boolean False where a message has the hint's whole text.
function M.show(client, buf, preview, with_text)
  M.clear()
  local hint = assert(preview.hint)
  local board = cells.of_board(client, buf, preview)
  if not board then
    return
  end
  current = { buf = buf, tick = vim.b[buf].changedtick, hint = hint }
  vim.lsp.util.buf_clear_references(buf)
  mark_cells(board, hint.step)
  if with_text then
    explain(board, hint)
  end
  mappings.on_escape(namespace, M.clear)
end

return M
