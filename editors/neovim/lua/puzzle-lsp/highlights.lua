---The highlight groups, which the syntax files and the semantic tokens share.
local M = {}

---@type table<string, string>
local LINKS = {
  PuzzleSatisfied = 'Comment',
  PuzzleUndecided = 'Comment',
  PuzzleChest = 'DiagnosticWarn',
  PuzzleDoubleChest = 'Special',
  PuzzleWall = 'Statement',
  PuzzlePlaceable = 'DiagnosticOk',
  PuzzleFloor = 'Comment',
  PuzzleSolid = 'DiagnosticWarn',
  PuzzleEmpty = 'Comment',
  PuzzleSeparator = 'Title',
  PuzzleCursor = 'IncSearch',
  PuzzleInlay = 'Comment',
  PuzzleMistake = 'PuzzleHintBroken',
  PuzzleKey = 'Special',
  PuzzleStale = 'Comment',
  PuzzleHintTitle = 'Title',
  PuzzleHintText = 'Normal',

  -- The semantic tokens.
  ['@lsp.type.red'] = 'PuzzleRed',
  ['@lsp.type.blue'] = 'PuzzleBlue',
  ['@lsp.type.clue'] = 'PuzzleClue',
  ['@lsp.typemod.clue.satisfied'] = 'PuzzleSatisfied',
  ['@lsp.mod.given'] = 'PuzzleGiven',
  ['@lsp.type.undecided'] = 'PuzzleUndecided',
  ['@lsp.type.chest'] = 'PuzzleChest',
  ['@lsp.type.doubleChest'] = 'PuzzleDoubleChest',
  ['@lsp.type.wall'] = 'PuzzleWall',
  ['@lsp.type.placeable'] = 'PuzzlePlaceable',
  ['@lsp.type.floor'] = 'PuzzleFloor',
  ['@lsp.type.solid'] = 'PuzzleSolid',
  ['@lsp.type.empty'] = 'PuzzleEmpty',
}

---For 'winhighlight' beside a puzzle. Most schemes make inlay hints barely visible, but here they
---are the answer.
M.WINDOW_OVERRIDES = { LspInlayHint = 'PuzzleInlay' }

---No standard group is red or blue in every colour scheme, so these are searched for one that is.
local DONORS = {
  'DiagnosticError',
  'ErrorMsg',
  'Removed',
  'Function',
  'Directory',
  'DiagnosticInfo',
  'DiagnosticHint',
  'Identifier',
  'Statement',
  'Type',
  'Constant',
}

---@alias puzzle-lsp.ColorTest fun(red: integer, green: integer, blue: integer): boolean

---@type puzzle-lsp.ColorTest
local function is_red(red, green, blue)
  return red - math.max(green, blue) >= 90 and math.abs(green - blue) <= 40
end

---@type puzzle-lsp.ColorTest
local function is_blue(red, green, blue)
  return blue - red >= 90 and blue - green >= 40 and green >= red
end

---@param test puzzle-lsp.ColorTest
---@return integer? rgb
local function borrow(test)
  for _, group in ipairs(DONORS) do
    local rgb = vim.api.nvim_get_hl(0, { name = group, link = false }).fg
    if rgb and test(math.floor(rgb / 0x10000), math.floor(rgb / 0x100) % 0x100, rgb % 0x100) then
      return rgb
    end
  end
end

---@param color integer
---@param ground integer
---@param share number How much of `color` to take, from 0 to 1.
---@return integer
local function blend(color, ground, share)
  local mixed = 0
  for _, unit in ipairs({ 0x10000, 0x100, 1 }) do
    local own, other = math.floor(color / unit) % 0x100, math.floor(ground / unit) % 0x100
    mixed = mixed + math.floor(own * share + other * (1 - share)) * unit
  end
  return mixed
end

---The groups whose colours are worked out from the scheme's. Those for 256 colours are fixed.
---@return table<string, vim.api.keyset.highlight>
local function derived()
  local dark = vim.o.background == 'dark'
  ---@param on_dark integer
  ---@param on_light integer
  ---@return integer
  local function pick(on_dark, on_light)
    return dark and on_dark or on_light
  end
  local normal = vim.api.nvim_get_hl(0, { name = 'Normal', link = false })
  local ink, paper = normal.fg or pick(0xffffff, 0), normal.bg or pick(0, 0xffffff)
  local red, blue =
    borrow(is_red) or pick(0xff5f5f, 0xd70000), borrow(is_blue) or pick(0x5fafff, 0x005fd7)
  local cterm_red, cterm_blue, cterm_paper = pick(203, 160), pick(75, 26), pick(16, 231)
  local on_red = { fg = paper, bg = red, ctermfg = cterm_paper, ctermbg = cterm_red, bold = true }
  local on_blue =
    { fg = paper, bg = blue, ctermfg = cterm_paper, ctermbg = cterm_blue, bold = true }
  local on_gold = { fg = 0, bg = 0xffd75f, ctermfg = 16, ctermbg = 221, bold = true }
  return {
    PuzzleRed = { fg = red, ctermfg = cterm_red },
    PuzzleBlue = { fg = blue, ctermfg = cterm_blue },
    PuzzleClue = { fg = blue, ctermfg = cterm_blue, bold = true },
    PuzzleRedundant = { italic = true },
    PuzzleFadedRed = { fg = blend(red, paper, 0.55), ctermfg = pick(95, 174) },
    PuzzleFadedBlue = { fg = blend(blue, paper, 0.55), ctermfg = pick(60, 110) },
    PuzzleGiven = { bg = blend(ink, paper, 0.13), ctermbg = pick(236, 254), bold = true },
    PuzzleGhostRed = { fg = red, ctermfg = cterm_red, italic = true, underline = true },
    PuzzleGhostBlue = { fg = blue, ctermfg = cterm_blue, italic = true, underline = true },
    PuzzleHintSees = { bg = blend(blue, paper, 0.35), ctermbg = pick(24, 153) },
    PuzzleHintCell = { fg = paper, bg = ink, ctermfg = cterm_paper, ctermbg = pick(231, 16) },
    PuzzleHintClue = on_gold,
    PuzzleHintRed = on_red,
    PuzzleHintBlue = on_blue,
    PuzzleHintBroken = {
      fg = 0xffffff,
      bg = 0xaf00af,
      ctermfg = 231,
      ctermbg = 127,
      bold = true,
      undercurl = true,
    },
    PuzzleSolvedRed = on_red,
    PuzzleSolvedBlue = on_blue,
    PuzzleSolved = on_gold,
  }
end

---Each group is a default link, which yields to what the user or the scheme sets.
local function define()
  for group, look in pairs(derived()) do
    vim.api.nvim_set_hl(0, group .. 'Default', look)
    vim.api.nvim_set_hl(0, group, { link = group .. 'Default', default = true })
  end
  for group, target in pairs(LINKS) do
    vim.api.nvim_set_hl(0, group, { link = target, default = true })
  end
end

function M.set_up()
  define()
  local group = vim.api.nvim_create_augroup('puzzle-lsp.highlights', {})
  vim.api.nvim_create_autocmd('ColorScheme', { group = group, callback = define })
  vim.api.nvim_create_autocmd(
    'OptionSet',
    { group = group, pattern = 'background', callback = define }
  )
end

return M
