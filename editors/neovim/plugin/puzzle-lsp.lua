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

---@param name string
---@param implementation string Its key in `puzzle-lsp.commands`.
---@param options vim.api.keyset.user_command
local function declare(name, implementation, options)
  local function command()
    return require('puzzle-lsp.commands')[implementation]
  end
  if options.nargs then
    options.complete = function(lead, line, column)
      local argument = #vim.split(line:sub(1, column):match('Puzzle.*'), '%s+') - 1
      return vim.tbl_filter(function(word)
        return vim.startswith(word, lead)
      end, command().complete(argument, lead))
    end
  end
  vim.api.nvim_create_user_command(name, function(call)
    command().run(call)
  end, options)
end

declare('PuzzleSolve', 'solve', { desc = 'Solve the puzzle under the cursor', bar = true })
declare('PuzzlePreview', 'preview', { desc = 'Open the live preview', nargs = '?', bar = true })
declare('PuzzleHint', 'hint', { desc = 'Explain the next deduction', bar = true })
declare('PuzzleApplyHint', 'apply_hint', { desc = 'Make the next deduction', bar = true })
declare('PuzzleFindMistake', 'find_mistake', { desc = 'Mark the cells to take back', bar = true })
declare('PuzzlePlay', 'play', { desc = 'Toggle play mode', nargs = '?', bar = true })
declare('PuzzleGenerate', 'generate', { desc = 'Write a new 0h n0 board', nargs = '*', bar = true })
declare('PuzzleNewModel', 'new_model', { desc = 'Write a blank model', nargs = '?', bar = true })
declare('PuzzleNewRoom', 'new_room', { desc = 'Write a walled room', nargs = '*', bar = true })
declare('PuzzleNewGame', 'new_game', { desc = 'Start a game of 0h n0', nargs = '*', bar = true })
declare('PuzzleNew', 'new', { desc = 'Choose a puzzle to start', bar = true })
declare('PuzzleStartGame', 'start_game', { desc = 'Make the board a game', bar = true })
declare('PuzzleStartOver', 'start_over', { desc = 'Take back every move', bar = true })
declare('PuzzleStopPlaying', 'stop_playing', { desc = 'Go back to the plain board', bar = true })
declare('PuzzleFill', 'fill', { desc = 'Fill the room with chests', nargs = '?', bar = true })
declare('PuzzleExport', 'export', { desc = 'Export the puzzle', nargs = '*', bang = true })
declare('PuzzleReveal', 'reveal', { desc = 'Show the latest export in its folder', bar = true })
declare('PuzzleAction', 'action', { desc = 'Run any action', nargs = '*', bar = true })
declare('PuzzleCancel', 'cancel', { desc = 'Stop the running action', bar = true })
declare('PuzzleRestart', 'restart', { desc = 'Restart the language server', bar = true })
