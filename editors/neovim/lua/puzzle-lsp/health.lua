---`:checkhealth puzzle-lsp`
local M = {}

local executable = require('puzzle-lsp.executable')
local keys = require('puzzle-lsp.keys')
local server = require('puzzle-lsp.server')

local function check_executable()
  local path, advice = executable.find()
  if not path then
    return vim.health.error('No server', assert(advice))
  end
  local ran, result = pcall(function()
    return vim.system({ path, '--version' }, { text = true }):wait(10000)
  end)
  local version = ran and result.code == 0 and result.stdout:match('^puzzle%-lsp (%d+%.%d+%.%S+)')
  local expected = executable.expected_version()
  if not version then
    vim.health.error(
      ('`%s --version` does not answer as puzzle-lsp'):format(path),
      'Install it again, or correct vim.g.puzzle_lsp_server.'
    )
  elseif expected and vim.version.lt(version, expected) then
    vim.health.error(
      ('puzzle-lsp %s is too old for this plugin, which is %s'):format(version, expected),
      ('Update %s, then run :PuzzleRestart.'):format(path)
    )
  else
    vim.health.ok(('puzzle-lsp %s at %s'):format(version, path))
  end
end

local function check_filetypes()
  for _, filetype in ipairs(vim.lsp.config[server.NAME].filetypes) do
    local detected = vim.filetype.match({ filename = 'puzzle.' .. filetype })
    if detected == filetype then
      vim.health.ok(('.%s files are detected'):format(filetype))
    else
      vim.health.error(
        ('.%s files get the file type "%s"'):format(filetype, detected or ''),
        'Put the plugin on the runtime path during startup. See :help puzzle-lsp-install'
      )
    end
  end
end

function M.check()
  vim.health.start('puzzle-lsp')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('Neovim 0.11 or later is needed')
  end
  check_executable()
  check_filetypes()
  for _, key in ipairs(keys.taken()) do
    vim.health.info(('Your own mapping keeps %s. See :help g:puzzle_lsp_keys'):format(key))
  end
  vim.health.info('Log: ' .. vim.lsp.log.get_filename())
end

return M
