---Finds the server's executable.
local M = {}

local IS_WINDOWS = vim.fn.has('win32') == 1
local NAME = IS_WINDOWS and 'puzzle-lsp.exe' or 'puzzle-lsp'

---The clone or unpacked release that holds this plugin, even when a symbolic link installed it.
---@return string
local function home()
  local this_file = debug.getinfo(1, 'S').source:sub(2)
  return vim.fn.fnamemodify(vim.uv.fs_realpath(this_file) or this_file, ':p:h:h:h:h:h')
end

---Never the working folder, which may be a stranger's, and where Windows would look first.
---@return string[]
local function folders_to_search()
  local folders = vim.tbl_filter(function(folder)
    return vim.fn.isabsolutepath(folder) == 1
  end, vim.split(vim.env.PATH or '', IS_WINDOWS and ';' or ':'))
  return vim.list_extend(
    folders,
    { home(), home() .. '/target/release', home() .. '/target/debug' }
  )
end

---@return string? path
---@return string? advice What to do, when there is no path.
function M.find()
  local setting = vim.g.puzzle_lsp_server
  if setting and setting ~= '' then
    local path = vim.fn.exepath(vim.fs.normalize(setting))
    if path ~= '' then
      return path
    end
    local advice = 'vim.g.puzzle_lsp_server is "%s", which is not an executable. '
      .. 'Correct or unset it, then run :PuzzleRestart.'
    return nil, advice:format(setting)
  end

  for _, folder in ipairs(folders_to_search()) do
    local path = vim.fs.joinpath(folder, NAME)
    if vim.fn.executable(path) == 1 then
      return path
    end
  end
  local advice = 'The puzzle-lsp server was not found. Put it on $PATH, or run '
    .. '`cargo build --release` in %s. Then run :PuzzleRestart.'
  return nil, advice:format(vim.uv.fs_stat(home() .. '/Cargo.toml') and home() or 'its clone')
end

---The plugin's own version, which is that of the server that it came with.
---@return string? version Nil if the plugin's folder was copied alone.
function M.expected_version()
  for file, pattern in pairs({ ['Cargo.toml'] = '\nversion = "(.-)"', VERSION = '%S+' }) do
    local path = vim.fs.joinpath(home(), file)
    if vim.fn.filereadable(path) == 1 then
      return table.concat(vim.fn.readfile(path), '\n'):match(pattern)
    end
  end
end

return M
