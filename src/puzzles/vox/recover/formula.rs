//! A drawing as clauses: a variable for each voxel, and a constraint for each character.

use rustc_hash::FxHashMap;

use super::frame::Frame;
use crate::cdcl::{Conflict, Engine, Lit, Rules, Trail, Var};
use crate::grid::{Grid, Pos};
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::vox::drawing::{self, Edge, Shape};
use crate::puzzles::vox::model::Model;
use crate::voxels::Point;

/// Longer lists of voxels get a variable of their own, so that the formula stays linear in depth.
const MAX_NEARER: usize = 8;

pub struct Formula {
    var_count: usize,
    /// The literals of all clauses, and where each clause ends.
    lits: Vec<Lit>,
    ends: Vec<usize>,
    never: Lit,
    /// Whether each is solid. All others are air.
    voxels: FxHashMap<Point, Lit>,
    /// Whether each is ink wherever it shows.
    shapes: FxHashMap<Shape, Lit>,
    /// Whether each character must be as it is drawn.
    pub selectors: Grid<Lit>,
}

/// A voxel that covers a character.
#[derive(Clone, Copy)]
struct Cover {
    is_solid: Lit,
    glyph: u8,
    shape: Shape,
}

pub struct OnlyClauses;

impl Rules for OnlyClauses {
    fn propagate(&self, _: Lit, _: Lit, _: &mut Trail) -> Result<(), Conflict> {
        Ok(())
    }

    fn urgency(&self, _: Var) -> u8 {
        0
    }
}

impl Formula {
    /// Voxels may lie only where `may_paint` allows every character that they cover.
    pub fn new(
        picture: &Grid<u8>,
        frame: Frame,
        may_paint: &Grid<bool>,
        budget: &Budget,
    ) -> Result<Self, GaveUp> {
        let never = Var::new(0).at_least(1);
        let mut formula = Self {
            var_count: 1,
            lits: vec![!never],
            ends: vec![1],
            never,
            voxels: FxHashMap::default(),
            shapes: FxHashMap::default(),
            selectors: picture.map(|_| never),
        };
        formula.selectors = picture.map(|_| formula.fresh());
        let covers = formula.add_voxels(frame, may_paint);
        for (at, covers) in covers.iter() {
            if at.col == 0 {
                budget.check()?;
            }
            formula.add_character(picture[at], formula.selectors[at], covers);
        }
        Ok(formula)
    }

    /// An engine that leans towards air, and holds these facts too.
    pub fn engine<'a>(
        &self,
        facts: &[Lit],
        budget: &'a Budget,
    ) -> Result<Engine<'a, OnlyClauses>, GaveUp> {
        let mut engine = Engine::new(&vec![1; self.var_count], OnlyClauses, budget)?;
        facts.iter().try_for_each(|&fact| engine.require(fact))?;
        let mut start = 0;
        for &end in &self.ends {
            engine.require_any(&self.lits[start..end])?;
            start = end;
        }
        engine.start()?;
        engine.prefer_each(|values| *values.start());
        Ok(engine)
    }

    pub fn model(&self, frame: Frame, solved: &Engine<OnlyClauses>) -> Model {
        let mut model = frame.empty_model();
        for (&point, &is_solid) in &self.voxels {
            model.set(point, solved.holds(is_solid));
        }
        model
    }

    /// Gives the voxels that cover each character, the nearest first.
    fn add_voxels(&mut self, frame: Frame, may_paint: &Grid<bool>) -> Grid<Vec<Cover>> {
        let (model, mut covers) = (frame.empty_model(), may_paint.map(|_| Vec::new()));
        for point in drawing::near_to_far(frame.size) {
            let (top, left) = drawing::corner(&model, point);
            let place = |row: usize, col: usize| {
                let row = (top + row).wrapping_sub(frame.origin.row);
                Pos::new(row, (left + col).wrapping_sub(frame.origin.col))
            };
            let is_allowed = |at: Pos| {
                at.row < may_paint.height() && at.col < may_paint.width() && may_paint[at]
            };
            let is_in_frame = (0..3).all(|axis| point[axis] >= frame.first[axis]);
            if !is_in_frame || !drawing::sprite().all(|(row, col)| is_allowed(place(row, col))) {
                continue;
            }
            let is_solid = self.fresh();
            self.voxels.insert(point, is_solid);
            for (row, col) in drawing::sprite() {
                let (glyph, shape) = drawing::stroke(point, row, col);
                covers[place(row, col)].push(Cover { is_solid, glyph, shape });
            }
        }
        covers
    }

    /// The nearest solid voxel must show what is `drawn`.
    fn add_character(&mut self, drawn: u8, selector: Lit, covers: &[Cover]) {
        // Those that could hide the next voxel, and show the right thing.
        let mut nearer = Vec::new();
        for &Cover { is_solid, glyph, shape } in covers {
            let is_right = match drawn {
                b' ' => !self.is_ink(shape),
                _ if drawn == glyph => self.is_ink(shape),
                _ => self.never,
            };
            if is_right != !self.never {
                self.add(&[&[!selector, !is_solid, is_right], &nearer]);
            }
            if is_right != self.never {
                nearer.push(is_solid);
            }
            if nearer.len() == MAX_NEARER {
                nearer = vec![self.any(&nearer)];
            }
        }
        if drawn != b' ' {
            self.add(&[&[!selector], &nearer]);
        }
    }

    fn is_ink(&mut self, shape: Shape) -> Lit {
        if let Some(&known) = self.shapes.get(&shape) {
            return known;
        }
        let is_ink = match shape {
            Shape::Face => self.never,
            Shape::Edge(edge) => self.is_real(edge),
            Shape::Corner(point) => {
                let edges = Edge::all_at(point).map(|edge| self.is_ink(Shape::Edge(edge)));
                let edges = Vec::from_iter(edges);
                self.any(&edges)
            }
        };
        self.shapes.insert(shape, is_ink);
        is_ink
    }

    /// An edge is real exactly if a voxel around it differs from both of its neighbours there.
    fn is_real(&mut self, edge: Edge) -> Lit {
        let [a, b, c, d] = edge.voxels().map(|it| *self.voxels.get(&it).unwrap_or(&self.never));
        let is_real = self.fresh();
        for [a, b, c, d] in [[a, b, c, d], [!a, !b, !c, !d]] {
            for [odd, one, other] in [[a, b, c], [b, a, d], [c, a, d], [d, b, c]] {
                self.add(&[&[!odd, one, other, is_real]]);
            }
            for flat in [[a, b, c, d], [a, b, !c, !d], [a, !b, c, !d]] {
                self.add(&[&flat, &[!is_real]]);
            }
        }
        is_real
    }

    fn any(&mut self, lits: &[Lit]) -> Lit {
        let any = self.fresh();
        self.add(&[&[!any], lits]);
        lits.iter().for_each(|&lit| self.add(&[&[!lit, any]]));
        any
    }

    fn fresh(&mut self) -> Lit {
        self.var_count += 1;
        Var::new(self.var_count - 1).at_least(1)
    }

    fn add(&mut self, clause_parts: &[&[Lit]]) {
        clause_parts.iter().for_each(|part| self.lits.extend_from_slice(part));
        self.ends.push(self.lits.len());
    }
}
