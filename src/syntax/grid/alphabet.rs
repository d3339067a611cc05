//! The symbols that a puzzle writes its cells with.

/// A cell as it is written.
pub trait Symbol: Copy + Eq + Send + Sync + 'static {
    /// What `.` and a spreadsheet's empty field stand for.
    const BLANK: Self;
    /// What a grid of these is called.
    const NOUN: &'static str;
    const MAX_SIDE: usize;
    /// The symbols in words, for someone who typed another.
    const LEGEND: &'static str;
    /// Each cell that has a symbol: its name, and its symbols, the canonical one first.
    const SYMBOLS: &'static [(Self, &'static str, &'static str)];
    /// Numbers that different authors use for different cells.
    const AMBIGUOUS: &'static [&'static str] = &[];
    /// What solving leaves in a grid with no blank.
    const SOLVED: Self;

    fn alphabet() -> &'static Alphabet<Self>;

    /// What a new row or column has between these two cells.
    fn between(_: Self, _: Self) -> Self {
        Self::BLANK
    }

    fn from_number(_number: u16) -> Option<Self> {
        None
    }

    fn number(self) -> Option<u16> {
        None
    }
}

/// A [`Symbol`]'s characters, laid out for fast reading.
pub struct Alphabet<S> {
    ascii: [Option<S>; 256],
}

impl<S: Symbol> Alphabet<S> {
    pub fn new() -> Self {
        let read =
            |byte: usize| Some(byte as u8).filter(u8::is_ascii).and_then(|b| spelled(b.into()));
        Self { ascii: std::array::from_fn(read) }
    }

    pub fn read(&self, cell: &str) -> Option<S> {
        match cell.as_bytes() {
            [] => Some(S::BLANK),
            &[byte] => self.ascii[usize::from(byte)],
            [b'0'..=b'9', ..] => S::from_number(cell.parse().ok()?),
            _ => spelled(cell.parse().ok()?),
        }
    }

    pub fn read_char(&self, c: char) -> Option<S> {
        if c.is_ascii() { self.ascii[c as usize] } else { spelled(c) }
    }

    /// Whether each byte is a cell, as in nearly every row.
    pub(super) fn is_plain(&self, row: &str) -> bool {
        row.bytes().all(|byte| self.ascii[usize::from(byte)].is_some())
    }

    /// The number of cells, if the row is only cells and numbers with spaces between them all.
    pub(super) fn count_spaced(&self, row: &str) -> Option<usize> {
        // No branch depends on a byte, since the next one is anyone's guess.
        let (mut count, mut is_plain, mut before) = (0, true, b' ');
        for byte in row.bytes() {
            let (is_space, is_digit) = (byte == b' ', byte.is_ascii_digit());
            let starts_cell = (before == b' ') & !is_space;
            let is_cell = self.ascii[usize::from(byte)].is_some();
            is_plain &= is_space | starts_cell & is_cell | is_digit & before.is_ascii_digit();
            count += usize::from(starts_cell);
            before = byte;
        }
        is_plain.then_some(count)
    }

    pub(super) fn read_plain(&self, row: &str) -> impl Iterator<Item = S> {
        row.bytes().map(|byte| self.ascii[usize::from(byte)].unwrap_or(S::BLANK))
    }
}

fn spelled<S: Symbol>(c: char) -> Option<S> {
    match c.to_digit(10) {
        Some(digit) => S::from_number(digit as u16),
        None => S::SYMBOLS.iter().find(|(.., all)| all.contains(c)).map(|&(cell, ..)| cell),
    }
}

pub fn has_numbers<S: Symbol>() -> bool {
    S::from_number(1).is_some()
}

/// Appends a cell's canonical symbol.
pub(super) fn spell<S: Symbol>(cell: S, out: &mut String) {
    match cell.number() {
        Some(number @ 10..) => out.push_str(&number.to_string()),
        _ => out.push(short_symbol(cell).into()),
    }
}

/// The canonical symbol of a cell that is not a number of several digits.
pub(super) fn short_symbol<S: Symbol>(cell: S) -> u8 {
    // Without a branch on the cell, which a large grid could not predict.
    let digit = cell.number().map_or(0, |digit| b'0' + digit as u8);
    S::SYMBOLS.iter().fold(digit, |symbol, &(known, _, all)| {
        symbol | (u8::from(known == cell) * all.as_bytes()[0])
    })
}

pub fn symbol_of<S: Symbol>(cell: S) -> String {
    let mut symbol = String::new();
    spell(cell, &mut symbol);
    symbol
}
