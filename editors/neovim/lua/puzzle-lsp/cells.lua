---Finds and sets cells, by asking the server.
---
---Each call waits for its answer. Keys typed meanwhile queue up as usual, so none is lost or
---works on a text that is about to change.
local M = {}

local message = require('puzzle-lsp.message')
local server = require('puzzle-lsp.server')

---@alias puzzle-lsp.Place integer[] Row and column, or layer, row and column, from 1.

---Where a cell is written, in lines and bytes from 0.
---@class puzzle-lsp.Span
---@field line integer
---@field start integer
---@field stop integer

---@class puzzle-lsp.Cell: puzzle-lsp.Span
---@field place puzzle-lsp.Place
---@field value? string Nil for a gap.

---@alias puzzle-lsp.Puzzle { client: vim.lsp.Client, buf: integer, index: integer }

---Some cells of one puzzle.
---@class puzzle-lsp.Cells
---@field client vim.lsp.Client
---@field buf integer
---@field index integer
---@field version integer
---@field size puzzle-lsp.Place
---@field list puzzle-lsp.Cell[]

---@param buf integer
---@param line integer
---@return string
function M.line_text(buf, line)
  return vim.api.nvim_buf_get_lines(buf, line, line + 1, false)[1] or ''
end

---@param client vim.lsp.Client
---@param buf integer
---@param range lsp.Range
---@return puzzle-lsp.Span
function M.span_of(client, buf, range)
  local text = M.line_text(buf, range.start.line)
  return {
    line = range.start.line,
    start = vim.str_byteindex(text, client.offset_encoding, range.start.character, false),
    stop = vim.str_byteindex(text, client.offset_encoding, range['end'].character, false),
  }
end

---@param client vim.lsp.Client
---@param buf integer
---@param range lsp.Range
---@return puzzle-lsp.Cells? cells Nil where there is none.
local function in_range(client, buf, range)
  local params = { textDocument = vim.lsp.util.make_text_document_params(buf), range = range }
  local found = server.request_sync(client, 'puzzleLsp/cells', params, buf)
  if not found or #found.cells == 0 then
    return nil
  end
  found.client, found.buf, found.list = client, buf, {}
  for _, entry in ipairs(found.cells) do
    local cell = M.span_of(client, buf, entry.range) --[[@as puzzle-lsp.Cell]]
    cell.place, cell.value = entry.cell, entry.value
    table.insert(found.list, cell)
  end
  return found
end

---The cell under the cursor, or the nearest on its line. A comment has none.
---@return puzzle-lsp.Cells?
function M.at_cursor()
  local buf = vim.api.nvim_get_current_buf()
  local client = server.serving(buf)
  local up_to_cursor = vim.api.nvim_get_current_line():sub(1, vim.fn.col('.') + 1)
  if client and not up_to_cursor:find('//', 1, true) then
    local position = vim.lsp.util.make_position_params(0, client.offset_encoding).position
    return in_range(client, buf, { start = position, ['end'] = position })
  end
end

---@param buf integer
---@param first integer From 0.
---@param last integer
---@return puzzle-lsp.Cells?
function M.on_lines(buf, first, last)
  local client = server.serving(buf)
  if client then
    local width = vim.str_utfindex(M.line_text(buf, last), client.offset_encoding)
    local range =
      { start = { line = first, character = 0 }, ['end'] = { line = last, character = width } }
    return in_range(client, buf, range)
  end
end

---@param puzzle puzzle-lsp.Puzzle
---@param place puzzle-lsp.Place
---@return puzzle-lsp.Span?
function M.locate(puzzle, place)
  local range = server.request_sync(puzzle.client, 'puzzleLsp/cell', {
    textDocument = vim.lsp.util.make_text_document_params(puzzle.buf),
    index = puzzle.index,
    cell = place,
  }, puzzle.buf)
  return range and M.span_of(puzzle.client, puzzle.buf, range)
end

---Every cell of a previewed board.
---@param client vim.lsp.Client
---@param buf integer
---@param preview puzzle-lsp.Preview
---@return puzzle-lsp.Cells?
function M.of_board(client, buf, preview)
  local puzzle = { client = client, buf = buf, index = preview.index }
  local first, last = M.locate(puzzle, { 1, 1 }), M.locate(puzzle, { preview.grid[2], 1 })
  return first and last and M.on_lines(buf, first.line, last.line)
end

---@param span puzzle-lsp.Span?
function M.go_to(span)
  if span then
    vim.fn.cursor({ span.line + 1, span.start + 1, 0 })
  end
end

---Gives all the cells one value in one edit, and goes to the first. Or tells the user why not.
---@param cells puzzle-lsp.Cells
---@param value string
function M.set(cells, value)
  local argument = {
    uri = vim.uri_from_bufnr(cells.buf),
    version = cells.version,
    index = cells.index,
    cells = vim.tbl_map(function(cell)
      return { cell = cell.place, value = value }
    end, cells.list),
  }
  local params = { command = 'puzzleLsp.set', arguments = { argument } }
  local answer, failure =
    server.request_sync(cells.client, 'workspace/executeCommand', params, cells.buf)
  if not (answer and answer.ok) then
    local reason = answer and answer.message or failure or 'The text changed first. Try again.'
    return message.show(reason, vim.log.levels.WARN)
  end
  M.go_to(M.locate(cells, cells.list[1].place))
end

return M
