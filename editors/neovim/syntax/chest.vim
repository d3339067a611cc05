" Colours cells at once, as the semantic tokens will. Each item is named for its highlight group.

if exists('b:current_syntax')
  finish
endif
let b:current_syntax = 'chest'

syntax case ignore
syntax match PuzzleFloor /[._]/
syntax match PuzzlePlaceable /\*/
syntax match PuzzleWall /#/
syntax match PuzzleChest /c/
" Only the server sees the doubles that run down a column.
syntax match PuzzleDoubleChest /c[ \t,;]\=c/
syntax match PuzzleSeparator /^\s*=\{3,}\ze\s*\%(\/\/.*\)\=$/
syntax match PuzzleComment +//.*+ contains=@Spell

highlight default link PuzzleComment Comment
