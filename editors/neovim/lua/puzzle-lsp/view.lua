---Draws the server's preview of a puzzle in a buffer: the live split, or a binary model.

local server = require('puzzle-lsp.server')
local text = require('puzzle-lsp.text')

---The answer to `puzzleLsp/preview`.
---@class puzzle-lsp.Preview
---@field language string
---@field index integer
---@field count integer
---@field whole boolean It is the scene of a binary file, whose parts follow.
---@field title string?
---@field status string
---@field lines string[]
---@field marks { line: integer, start: integer, end: integer }[]
---@field grid [integer, integer] Its columns and rows. A model has none.
---@field stale boolean The text cannot be read, and this is its last good state.
---@field editable boolean
---@field faults { severity: string }[]
---@field offers { action: string, title: string }[]
---@field game? { solved: boolean, left: integer }
---@field hint? puzzle-lsp.Hint

---@class puzzle-lsp.Subject
---@field client vim.lsp.Client
---@field buf integer
---@field position? lsp.Position
---@field index? integer

---@class puzzle-lsp.View
---@field buf integer
---@field side string
---@field subject? puzzle-lsp.Subject
---@field preview? puzzle-lsp.Preview
---@field private asked? vim.lsp.Client Whom the request under way went to.
---@field private outdated boolean Something has changed since it did.
local View = {}
View.__index = View

View.SIDES = { 'front', 'right', 'back', 'left' }

local NO_DRAWING = 'This scene has no drawing, since it is empty or past 256 a side. '
  .. ']] shows its parts, and :PuzzleExport svg makes a picture of the whole.'

local namespace = vim.api.nvim_create_namespace('puzzle-lsp.view')

---@param buf integer The current buffer, whose text the view takes over.
---@return puzzle-lsp.View
function View.new(buf)
  local self = setmetatable({ buf = buf, side = 'front', outdated = false }, View)
  vim.bo[buf].modifiable = false
  -- 'readonly' would warn of each new drawing.
  vim.bo[buf].readonly = false
  vim.bo[buf].swapfile = false
  vim.bo[buf].undofile = false
  vim.bo[buf].undolevels = -1
  vim.cmd('setlocal nowrap nonumber norelativenumber nolist nospell nocursorline')
  vim.cmd([[setlocal signcolumn=no colorcolumn= statuscolumn=\ ]])
  vim.opt_local.fillchars:append({ eob = ' ' })
  -- The result of `%{…}` is not expanded again, so a title stays text.
  vim.wo[0][0].winbar = ' %{get(b:, "puzzle_lsp_heading", "")}%<'

  for key, step in pairs({ ['>'] = 1, ['<lt>'] = -1 }) do
    vim.keymap.set('n', key, function()
      self.side = View.SIDES[(vim.fn.index(View.SIDES, self.side) + step) % #View.SIDES + 1]
      self:refresh()
    end, { buffer = buf, nowait = true, desc = 'Look from the next side' })
  end
  return self
end

---@param subject puzzle-lsp.Subject
function View:show(subject)
  self.subject = subject
  self:refresh()
end

---Gives the buffer back, so that an answer that is still under way draws nothing in it.
function View:release()
  self.subject = nil
  vim.api.nvim_buf_clear_namespace(self.buf, namespace, 0, -1)
end

---Keeps one request under way at most, so that fast typing never builds a queue.
function View:refresh()
  local subject = self.subject
  if not (subject and vim.api.nvim_buf_is_loaded(subject.buf)) then
    return
  end
  self.outdated = self.asked ~= nil and not self.asked:is_stopped()
  if self.outdated then
    return
  end
  local params = {
    textDocument = vim.lsp.util.make_text_document_params(subject.buf),
    position = subject.position,
    index = subject.index,
    side = self.side,
    whole = true,
    svg = false,
  }
  self.asked = subject.client
  server.request(subject.client, 'puzzleLsp/preview', params, function(err, preview)
    self.asked = nil
    if not (self.subject and vim.api.nvim_buf_is_loaded(self.buf)) then
      return
    end
    self.preview = preview
    if preview then
      self:draw(preview)
    else
      self:say(err and err.message or 'There is no puzzle here.')
    end
    if self.outdated then
      self:refresh()
    end
  end, subject.buf)
end

---Shows a sentence in place of a picture.
---@param sentence string
function View:say(sentence)
  self:write('', self:wrapped(sentence), '')
end

---@private
---@param sentence string
---@return string[]
function View:wrapped(sentence)
  return text.wrapped(sentence, vim.fn.winwidth(vim.fn.bufwinid(self.buf)) - 2)
end

---What to say of a picture whose text cannot be read.
---@param preview puzzle-lsp.Preview
---@return string?
local function caveat(preview)
  if preview.stale then
    return 'stale: as it last could be read'
  end
  -- A binary model is not editable either, but has no error.
  for _, diagnostic in ipairs(preview.faults) do
    if diagnostic.severity == 'error' and not preview.editable then
      return 'draft: each ? cannot be read'
    end
  end
end

---Puts the reason below the picture, where it has room, and dims a stale one.
---@private
---@param preview puzzle-lsp.Preview
function View:mark_unreadable(preview)
  local reason = { {} }
  for _, line in ipairs(self:wrapped(preview.status)) do
    table.insert(reason, { { line, 'DiagnosticError' } })
  end
  vim.api.nvim_buf_set_extmark(self.buf, namespace, #preview.lines - 1, 0, { virt_lines = reason })
  if preview.stale then
    vim.hl.range(self.buf, namespace, 'PuzzleStale', { 0, 0 }, { #preview.lines - 1, -1 })
  end
end

---@private
---@param preview puzzle-lsp.Preview
function View:draw(preview)
  local lines = preview.lines
  if #lines == 0 and preview.whole then
    lines = self:wrapped(NO_DRAWING)
  elseif #lines == 0 then
    return self:say(preview.status)
  end
  local heading = { caveat(preview) or preview.status }
  if not preview.grid then
    table.insert(heading, 1, ('< %s >'):format(self.side))
  end
  if preview.count > 1 then
    table.insert(heading, ('%d of %d'):format(preview.index + 1, preview.count))
  end
  if preview.title then
    table.insert(heading, preview.title)
  end
  self:write(table.concat(heading, ' · '), lines, preview.grid and preview.language or '')
  if caveat(preview) then
    self:mark_unreadable(preview)
  end

  for _, mark in ipairs(preview.marks) do
    vim.api.nvim_buf_set_extmark(self.buf, namespace, mark.line, mark.start, {
      end_col = mark['end'],
      hl_group = 'PuzzleCursor',
      strict = false,
    })
  end
  self:scroll_to(preview.marks[math.ceil(#preview.marks / 2)])
end

---@private
---@param mark? { line: integer, start: integer }
function View:scroll_to(mark)
  for _, win in ipairs(vim.fn.win_findbuf(self.buf)) do
    if mark and win ~= vim.api.nvim_get_current_win() then
      vim.api.nvim_win_set_cursor(win, { mark.line + 1, mark.start })
    end
  end
end

---@private
---@param heading string
---@param lines string[]
---@param syntax string
function View:write(heading, lines, syntax)
  local options = vim.bo[self.buf]
  vim.b[self.buf].puzzle_lsp_heading = text.printable(heading)
  vim.api.nvim_buf_clear_namespace(self.buf, namespace, 0, -1)
  options.modifiable = true
  vim.api.nvim_buf_set_lines(self.buf, 0, -1, false, lines)
  options.modifiable, options.modified = false, false
  if options.syntax ~= syntax then
    options.syntax = syntax
  end
end

return View
