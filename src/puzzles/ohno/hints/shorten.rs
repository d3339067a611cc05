//! Looks for a shorter way to a broken rule than the one that following all the rules came upon.

use super::argument::{Argument, Link};
use super::proof::End;
use super::rules;
use super::sketch::Sketch;
use crate::grid::Pos;
use crate::puzzle::GaveUp;

/// How many links one search may try. A count, so that hints do not depend on the machine.
const EFFORT: usize = 6000;
/// The same for each case of a proof by cases, which has many.
const EFFORT_A_CASE: usize = 300;
/// Pruning takes time by the square of the length, and would not make a longer argument readable.
const MAX_PRUNED: usize = 200;

/// A contradiction with fewer links than any of `known`, from the supposition of one of them. It
/// has the fewest that there can be.
pub fn shorter_contradiction(
    sketch: &mut Sketch,
    known: &[Argument],
) -> Result<Option<Argument>, GaveUp> {
    let fewest = known.iter().map(|argument| argument.links.len()).min().unwrap_or(0);
    let mut search = Shortener { facts: sketch.strokes().len(), sketch, effort: EFFORT };
    for links in 1..fewest {
        for argument in known {
            if let Some(shorter) = search.refute(argument, links)? {
                return Ok(Some(shorter));
            }
        }
    }
    Ok(None)
}

/// Shortens each case, and then drops what only the longer ones needed.
pub fn shorten_cases(sketch: &mut Sketch, argument: &mut Argument) -> Result<(), GaveUp> {
    if argument.length() > MAX_PRUNED {
        return Ok(());
    }
    Shortener { facts: sketch.strokes().len(), sketch, effort: 0 }.shorten(argument)
}

struct Shortener<'a> {
    sketch: &'a mut Sketch,
    /// How many of the sketch's strokes were there before anything was supposed.
    facts: usize,
    effort: usize,
}

/// Links, last first, and the rule that they break.
struct Chain {
    links: Vec<Link>,
    broken: Pos,
}

impl Shortener<'_> {
    fn shorten(&mut self, argument: &mut Argument) -> Result<(), GaveUp> {
        if let End::Split(cases) = &mut argument.end {
            let kept = self.sketch.strokes().len();
            self.sketch.color(argument.at, argument.color);
            for link in &argument.links {
                link.draw(self.sketch);
            }
            for case in cases.iter_mut() {
                self.shorten(case)?;
            }
            self.sketch.undo(kept);
            return argument.prune(self.sketch);
        }
        self.effort = EFFORT_A_CASE;
        for links in 1..argument.links.len() {
            if let Some(shorter) = self.refute(argument, links)? {
                *argument = shorter;
                break;
            }
        }
        Ok(())
    }

    /// A contradiction of at most so many links, from the same supposition as `known`.
    fn refute(&mut self, known: &Argument, links: usize) -> Result<Option<Argument>, GaveUp> {
        // Drawing the outer suppositions again puts the rules that they touch on the agenda.
        let supposed = self.sketch.strokes()[self.facts..].to_vec();
        self.sketch.undo(self.facts);
        for stroke in supposed {
            self.sketch.color(stroke.at, stroke.color);
        }
        let kept = self.sketch.strokes().len();
        self.sketch.color(known.at, known.color);
        let chain = self.extend(&[], &mut Vec::new(), links)?;
        self.sketch.undo(kept);
        let Some(Chain { mut links, broken }) = chain else { return Ok(None) };
        links.reverse();
        let mut argument = Argument { links, end: End::Broken(broken), ..*known };
        argument.prune(self.sketch)?;
        Ok(Some(argument))
    }

    /// Adds up to `room` links. `open` were there to take before the last strokes. `tried` have
    /// failed in an earlier place, and so would fail here: that keeps each set to one order.
    fn extend(
        &mut self,
        open: &[Link],
        tried: &mut Vec<Link>,
        room: usize,
    ) -> Result<Option<Chain>, GaveUp> {
        let touched: Vec<_> = std::iter::from_fn(|| self.sketch.next_on_agenda()).collect();
        let board = self.sketch.board();
        if let Some(&broken) = touched.iter().find(|&&source| rules::is_broken(board, source)) {
            return Ok(Some(Chain { links: Vec::new(), broken }));
        }
        if room == 0 {
            return Ok(None);
        }
        let mut open = open.to_vec();
        open.retain(|link| !touched.contains(&link.source) && link.is_open(board));
        for source in touched {
            open.extend(rules::deductions(board, source).into_iter().map(Link::of));
        }

        let (kept, tried_before) = (self.sketch.strokes().len(), tried.len());
        for link in &open {
            if self.effort == 0 || tried.contains(link) {
                continue;
            }
            self.effort -= 1;
            self.sketch.tick()?;
            link.draw(self.sketch);
            let chain = self.extend(&open, tried, room - 1)?;
            self.sketch.undo(kept);
            if let Some(mut chain) = chain {
                chain.links.push(link.clone());
                return Ok(Some(chain));
            }
            tried.push(link.clone());
        }
        tried.truncate(tried_before);
        Ok(None)
    }
}
