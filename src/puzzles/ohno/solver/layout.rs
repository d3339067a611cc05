//! The variables that describe a board, and where each lies.
//!
//! A cell is 0 for red and 1 for blue. The board is framed in red, so every cell has four
//! neighbours. A clue has seven more variables: how far it sees each way, along each of its lines,
//! and in all. Nothing here depends on a clue's number, so a search can assume it or leave it out.

use crate::cdcl::{Lit, Var};
use crate::grid::{Direction, Pos};
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::ohno::board::Board;

pub struct Layout {
    width: usize,
    height: usize,
    /// For each cell of the framed board and each [`Way`], the nearest clue that looks at it so.
    viewers: Vec<[Option<Viewer>; 4]>,
    /// Four for each clue.
    rays: Vec<Ray>,
}

#[derive(Clone, Copy)]
pub struct Viewer {
    pub ray: Var,
    pub distance: i32,
}

/// The cells that a clue looks along one way, as far as the next clue or the edge.
#[derive(Clone, Copy)]
pub struct Ray {
    origin: u32,
    stride: i32,
    /// The distance to the last cell.
    pub span: i32,
    /// The clue in the last cell. It means nothing unless `joined` can hold.
    pub next: Sight,
    /// That the two clues see each other. Both rays use the same literal, so that what is learnt
    /// about one holds for the other.
    pub joined: Lit,
}

/// The variables of one clue, by the id of the first.
#[derive(Clone, Copy)]
pub struct Sight(u32);

/// A direction as an index, in the order of [`Direction::ALL`].
#[derive(Clone, Copy)]
pub struct Way(u32);

/// What a variable stands for.
pub enum Role {
    Cell(usize),
    Ray(Sight, Way),
    /// The sum of the ray that runs this way and its opposite.
    Line(Sight, Way),
    Total(Sight),
}

/// One is spare, since dividing by 7 is slow enough to show.
const VARS_PER_CLUE: usize = 8;

impl Layout {
    pub fn new(board: &Board, budget: &Budget) -> Result<Self, GaveUp> {
        budget.check()?;
        let (width, height) = (board.width(), board.height());
        let viewers = vec![[None; 4]; (width + 2) * (height + 2)];
        let mut layout = Self { width, height, viewers, rays: Vec::new() };
        for (index, (at, _)) in board.iter().filter(|(_, cell)| cell.is_clue()).enumerate() {
            if index % 256 == 255 {
                budget.check()?;
            }
            layout.add_clue(board, at);
        }
        Ok(layout)
    }

    /// Clues come in reading order, so those above and to the left are there already.
    fn add_clue(&mut self, board: &Board, at: Pos) {
        let sight = Sight(self.var_count() as u32);
        let origin = self.cell(at);
        for (way, direction) in Way::ALL.into_iter().zip(Direction::ALL) {
            let stride = self.strides()[way.index()];
            let mut ray =
                Ray { origin: origin as u32, stride, span: 0, next: sight, joined: !Lit::TRUE };
            for seen in board.ray(at, direction) {
                ray.span += 1;
                let viewer = Viewer { ray: sight.ray(way), distance: ray.span };
                self.viewers[ray.cell(ray.span)][way.index()] = Some(viewer);
                if board[seen].is_clue() {
                    break;
                }
            }
            if let Some(viewer) = self.viewers[origin][way.opposite().index()] {
                ray.next = self.sight_of(viewer.ray);
                ray.joined = viewer.ray.at_least(viewer.distance);
                let facing = self.ray_index(ray.next, way.opposite());
                self.rays[facing] = Ray { next: sight, joined: ray.joined, ..self.rays[facing] };
            }
            self.rays.push(ray);
        }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    fn var_count(&self) -> usize {
        self.viewers.len() + VARS_PER_CLUE * self.rays.len() / 4
    }

    /// The most that each variable can be on a blank board, by id. The least is 0.
    pub fn maxima(&self) -> Vec<i16> {
        let mut maxima = Vec::with_capacity(self.var_count());
        maxima.resize(self.viewers.len(), 0);
        for row in 0..self.height {
            maxima[self.cell(Pos::new(row, 0))..][..self.width].fill(1);
        }
        let (tall, wide) = (self.height - 1, self.width - 1);
        for ray in self.rays.iter().step_by(4) {
            let Pos { row, col } = self.pos(ray.cell(0));
            let sight = [row, tall - row, col, wide - col, tall, wide, tall + wide, 0];
            maxima.extend(sight.map(|max| max as i16));
        }
        maxima
    }

    pub fn cell(&self, at: Pos) -> usize {
        (at.row + 1) * (self.width + 2) + at.col + 1
    }

    fn pos(&self, cell: usize) -> Pos {
        Pos::new(cell / (self.width + 2) - 1, cell % (self.width + 2) - 1)
    }

    fn strides(&self) -> [i32; 4] {
        let row = self.width as i32 + 2;
        [-row, row, -1, 1]
    }

    pub fn neighbors(&self, cell: usize) -> [usize; 4] {
        self.strides().map(|stride| cell.wrapping_add_signed(stride as isize))
    }

    pub fn viewers(&self, cell: usize) -> impl Iterator<Item = &Viewer> {
        self.viewers[cell].iter().flatten()
    }

    pub fn ray(&self, sight: Sight, way: Way) -> &Ray {
        &self.rays[self.ray_index(sight, way)]
    }

    fn ray_index(&self, sight: Sight, way: Way) -> usize {
        (sight.0 as usize - self.viewers.len()) / VARS_PER_CLUE * 4 + way.index()
    }

    /// The variables of the clue at `at`, which was a clue on the board laid out.
    pub fn sight_at(&self, at: Pos) -> Sight {
        let earlier = self.rays.partition_point(|ray| ray.cell(0) < self.cell(at)) / 4;
        Sight((self.viewers.len() + VARS_PER_CLUE * earlier) as u32)
    }

    fn sight_of(&self, var: Var) -> Sight {
        Sight((var.id() - (var.id() - self.viewers.len()) % VARS_PER_CLUE) as u32)
    }

    pub fn role(&self, var: Var) -> Role {
        if var.id() < self.viewers.len() {
            return Role::Cell(var.id());
        }
        let sight = self.sight_of(var);
        match var.id() as u32 - sight.0 {
            way @ 0..4 => Role::Ray(sight, Way(way)),
            axis @ 4..6 => Role::Line(sight, Way((axis - 4) * 2)),
            _ => Role::Total(sight),
        }
    }
}

pub fn blue(cell: usize) -> Lit {
    Var::new(cell).at_least(1)
}

impl Ray {
    pub fn cell(&self, distance: i32) -> usize {
        self.origin.wrapping_add_signed(self.stride * distance) as usize
    }

    /// Whether this is the ray whose length `joined` speaks of, rather than the one that faces it.
    pub fn leads(&self) -> bool {
        self.stride > 0
    }

    /// That the leading ray's own clue is blue. Without it, `joined` looks one way only.
    pub fn leader_is_blue(&self) -> Lit {
        blue(self.cell(if self.leads() { 0 } else { self.span }))
    }
}

impl Sight {
    pub fn ray(self, way: Way) -> Var {
        Var::new((self.0 + way.0) as usize)
    }

    pub fn line(self, way: Way) -> Var {
        Var::new((self.0 + 4 + way.0 / 2) as usize)
    }

    pub fn total(self) -> Var {
        Var::new(self.0 as usize + 6)
    }
}

impl Way {
    pub const UP: Self = Self(0);
    const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub fn across(self) -> Self {
        Self(self.0 ^ 2)
    }

    fn index(self) -> usize {
        self.0 as usize
    }
}
