;;; puzzle-lsp.el --- Eglot for .chest, .ohno and .vox files  -*- lexical-binding: t; -*-

;;; Commentary:

;; With Emacs 30 and puzzle-lsp on PATH, load this file from your init file.
;; The answer shows beside the text, and M-x eglot-code-actions offers Solve.

;;; Code:

(define-derived-mode puzzle-lsp-mode prog-mode "Puzzle"
  "The parent of each puzzle's mode."
  (setq-local comment-start "// ")
  ;; Wrapping ruins a grid, and tabs break the preview's column.
  (setq truncate-lines t
        indent-tabs-mode nil)
  (eglot-ensure))

(define-derived-mode chest-mode puzzle-lsp-mode "Chest" "Edit Minecraft chest layouts.")
(define-derived-mode ohno-mode puzzle-lsp-mode "0h n0" "Edit 0h n0 boards.")
(define-derived-mode vox-mode puzzle-lsp-mode "Vox" "Edit voxel models.")

(add-to-list 'auto-mode-alist '("\\.chest\\'" . chest-mode))
(add-to-list 'auto-mode-alist '("\\.ohno\\'" . ohno-mode))
(add-to-list 'auto-mode-alist '("\\.vox\\'" . vox-mode))
;; A binary MagicaVoxel model has the same extension, and is not text to edit.
(add-to-list 'magic-mode-alist '("VOX .\0\0\0" . special-mode))

(defvar eglot-server-programs)
(with-eval-after-load 'eglot
  (add-to-list 'eglot-server-programs
               '((chest-mode ohno-mode vox-mode)
                 "puzzle-lsp" "--stdio"
                 ;; The last hint then holds the rest of a tall drawing.
                 :initializationOptions (:preview (:overflow "newlines")))))

(provide 'puzzle-lsp)

;;; puzzle-lsp.el ends here
