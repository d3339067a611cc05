//! Which of the game's two rules a room follows, as a line such as `// @rules modern` says.

use crate::puzzle::{Choice, Diagnostic, DirectiveInfo, Error, Fix, Report, rules};
use crate::syntax::directive::{self, Directive};
use crate::text::{Edit, Span};

const DIRECTIVE: &str = INFO.name;

pub const INFO: DirectiveInfo = DirectiveInfo {
    name: "rules",
    description: "Says which Minecraft's rules the room below follows.",
    choices: &[
        Choice::new("classic", "Before 1.13")
            .described("the classic puzzle: only two chests may touch"),
        Choice::new("modern", "1.13 and later").described("any chests may touch"),
    ],
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ruleset {
    /// Before 1.13: chests that touch are joined, and no more than two may be.
    #[default]
    Classic,
    /// From 1.13: any chests may stand side by side.
    Modern,
}

impl Ruleset {
    pub const ALL: [Self; 2] = [Self::Modern, Self::Classic];

    pub fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Modern => "modern",
        }
    }

    /// Of what switches to it.
    pub fn title(self) -> &'static str {
        match self {
            Self::Classic => "Use the classic rules, of Minecraft before 1.13",
            Self::Modern => "Use the modern rules, of Minecraft 1.13 and later",
        }
    }

    pub fn other(self) -> Self {
        if self == Self::Classic { Self::Modern } else { Self::Classic }
    }

    pub fn line(self) -> String {
        format!("// @{DIRECTIVE} {}", self.name())
    }

    fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|ruleset| name.eq_ignore_ascii_case(ruleset.name()))
    }
}

/// The `@rules` lines above a room. The last one counts.
pub struct RulesLines {
    lines: Vec<Directive>,
    /// Where the room starts.
    top: usize,
    /// It has such a line only lower down, where that has no effect.
    is_misplaced: bool,
}

impl RulesLines {
    pub fn read(text: &str, top: usize, first_row: Span) -> Self {
        let mut lines = directive::named(text, DIRECTIVE);
        let is_misplaced = lines.first().is_some_and(|line| line.name.start > first_row.start);
        lines.retain(|line| line.name.start < first_row.start);
        Self { lines, top, is_misplaced }
    }

    pub fn ruleset(&self, text: &str) -> Ruleset {
        self.lines
            .last()
            .and_then(|line| Ruleset::named(line.argument.of(text)))
            .unwrap_or_default()
    }

    pub fn check(&self, text: &str) -> Result<(), Error> {
        match self.lines.last() {
            Some(line) if Ruleset::named(line.argument.of(text)).is_none() => Err(Error::new(
                "this room's `@rules` line cannot be read: write `modern` or `classic`",
            )),
            None if self.is_misplaced => {
                Err(Error::new("this room's `@rules` line must stand above it"))
            }
            _ => Ok(()),
        }
    }

    /// `None` if the room has no such line.
    pub fn canonical(&self, ruleset: Ruleset) -> Option<String> {
        self.lines.last().map(|_| ruleset.line())
    }

    pub fn report(&self, text: &str, report: &mut Report) {
        let [others @ .., last] = &self.lines[..] else { return };
        for other in others {
            report.push(other.problem(text, "A room has one `@rules` line, and its last counts"));
        }
        if self.check(text).is_err() {
            let message =
                "`@rules` takes `modern` or `classic`, so this room's rules are not known";
            let problem = Diagnostic::new(rules::BAD_DIRECTIVE, last.span(), message);
            report.push(problem.fixes(Ruleset::ALL.map(|ruleset| self.fix(ruleset))));
        }
    }

    pub fn fix(&self, ruleset: Ruleset) -> Fix {
        let words = format!("@{DIRECTIVE} {}", ruleset.name());
        let edit = match self.lines.last() {
            Some(line) => Edit::replace(line.span(), words),
            None => Edit::replace(Span::at(self.top), format!("// {words}\n")),
        };
        Fix::new(ruleset.title(), [edit])
    }
}
