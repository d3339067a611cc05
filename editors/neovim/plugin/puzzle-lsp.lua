-- Declares the commands, and looks for puzzles in Markdown. Everything else loads with the first puzzle.

if vim.g.loaded_puzzle_lsp then
  return
end
vim.g.loaded_puzzle_lsp = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('puzzle-lsp needs Neovim 0.11 or later.', vim.log.levels.ERROR)
  return
end

-- Not an ftplugin: Neovim's own for Markdown would run after it, and overwrite b:undo_ftplugin.
vim.api.nvim_create_autocmd('FileType', {
  group = vim.api.nvim_create_augroup('puzzle-lsp', {}),
  pattern = 'markdown',
  callback = function(event)
    if vim.bo[event.buf].buftype == '' then
      require('puzzle-lsp.markdown').watch(event.buf)
    end
  end,
})

---@param name string Also its key in `puzzle-lsp.commands` and `puzzle-lsp.completion`.
---@param options vim.api.keyset.user_command
local function declare(name, options)
  if options.nargs then
    options.complete = function(lead, line, column)
      return vim.tbl_filter(function(word)
        return vim.startswith(word, lead)
      end, require('puzzle-lsp.completion')[name](lead, line:sub(1, column)))
    end
  end
  vim.api.nvim_create_user_command(name, function(call)
    require('puzzle-lsp.commands')[name](call)
  end, options)
end

declare('PuzzleSolve', { desc = 'Solve the puzzle under the cursor', bar = true })
declare('PuzzlePreview', { desc = 'Open the live preview', nargs = '?', bar = true })
declare('PuzzleHint', { desc = 'Explain the next deduction', bar = true })
declare('PuzzleApplyHint', { desc = 'Make the next deduction', bar = true })
declare('PuzzleFindMistake', { desc = 'Mark the cells to take back', bar = true })
declare('PuzzlePlay', { desc = 'Toggle play mode', nargs = '?', bar = true })
declare('PuzzleGenerate', { desc = 'Write a new 0h n0 board', nargs = '*', bar = true })
declare('PuzzleNewModel', { desc = 'Write a blank model', nargs = '?', bar = true })
declare('PuzzleNewRoom', { desc = 'Write a walled room', nargs = '*', bar = true })
declare('PuzzleNewGame', { desc = 'Start a game of 0h n0', nargs = '*', bar = true })
declare('PuzzleNew', { desc = 'Choose a puzzle to start', bar = true })
declare('PuzzleStartGame', { desc = 'Make the board a game', bar = true })
declare('PuzzleStartOver', { desc = 'Take back every move', bar = true })
declare('PuzzleStopPlaying', { desc = 'Go back to the plain board', bar = true })
declare('PuzzleFill', { desc = 'Fill the room with chests', nargs = '?', bar = true })
declare('PuzzleExport', { desc = 'Export the puzzle', nargs = '*', bang = true })
declare('PuzzleReveal', { desc = 'Show the latest export in its folder', bar = true })
declare('PuzzleAction', { desc = 'Run any action', nargs = '*', bar = true })
declare('PuzzleCancel', { desc = 'Stop the running action', bar = true })
declare('PuzzleRestart', { desc = 'Restart the language server', bar = true })
