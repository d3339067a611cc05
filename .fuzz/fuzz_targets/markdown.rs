#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drop(puzzle_lsp::fuzzing::check_file("md", bytes)));
