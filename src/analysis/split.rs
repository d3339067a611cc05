//! Where a file's sections lie, and which of them an edit has left as they were.

use std::iter::zip;

use rustc_hash::FxHashMap;

use super::Section;
use super::markdown::Markdown;
use crate::puzzle::{Language, Piece};
use crate::text::{self, Span};

/// The place of a section.
#[derive(Clone, Copy)]
pub struct Slot {
    pub span: Span,
    pub language: &'static Language,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It holds a puzzle, or has room for one.
    Puzzle,
    /// A line of dashes that stands for `===`.
    Divider,
    /// Markdown outside the puzzles' fences, of which nothing is said.
    Prose,
}

pub fn slots(language: &'static Language, text: &str, within: Span) -> Vec<Slot> {
    let mut slots = Vec::new();
    for span in text::sections(within.of(text)).into_iter().map(|span| span.shifted(within.start)) {
        let Some(pieces) = (language.split)(span.of(text)) else {
            slots.push(Slot { span, language, role: Role::Puzzle });
            continue;
        };
        for Piece { span: piece, is_divider } in pieces {
            let role = if is_divider { Role::Divider } else { Role::Puzzle };
            slots.push(Slot { span: piece.shifted(span.start), language, role });
        }
    }
    slots
}

pub fn slots_in_markdown(Markdown { masked, fences }: &Markdown) -> Vec<Slot> {
    let prose = |start, end| Slot {
        span: Span::new(start, end),
        language: fences[0].language,
        role: Role::Prose,
    };
    let (mut all, mut end) = (Vec::new(), 0);
    for fence in fences {
        all.push(prose(end, fence.body.start));
        all.extend(slots(fence.language, masked, fence.body));
        end = fence.body.end;
    }
    all.extend((end < masked.len()).then(|| prose(end, masked.len())));
    all
}

impl Slot {
    fn suits(&self, section: &Section) -> bool {
        self.role == section.role() && self.language.name == section.language().name
    }
}

/// Keeps the sections whose text is unchanged. Each of the others inherits from one that is gone.
pub fn reread(text: &str, slots: &[Slot], old: &[Section], caret: Option<usize>) -> Vec<Section> {
    let is_same = |(slot, old): &(&Slot, &Section)| slot.span.of(text) == old.text();
    let head = zip(slots, old).take_while(is_same).count();
    let tail =
        zip(slots[head..].iter().rev(), old[head..].iter().rev()).take_while(is_same).count();
    let (middle, old_middle) = (&slots[head..slots.len() - tail], &old[head..old.len() - tail]);

    let mut unclaimed: FxHashMap<&str, &Section> =
        old_middle.iter().map(|old| (old.text(), old)).collect();
    let kept: Vec<_> = middle.iter().map(|slot| unclaimed.remove(slot.span.of(text))).collect();
    let mut gone = old_middle
        .iter()
        .filter(|old| old.role() == Role::Puzzle && unclaimed.contains_key(old.text()))
        .peekable();
    let kept =
        old[..head].iter().map(Some).chain(kept).chain(old[old.len() - tail..].iter().map(Some));
    let mut sections = Vec::with_capacity(slots.len());
    for (&slot, kept) in zip(slots, kept) {
        sections.push(if let Some(kept) = kept.filter(|it| slot.suits(it)) {
            kept.moved_to(slot.span.start)
        } else if let Some(older) = gone.next_if(|it| slot.role == Role::Puzzle && slot.suits(it)) {
            Section::replacing(older, text, slot.span, caret)
        } else {
            Section::new(text, slot)
        });
    }
    sections
}
