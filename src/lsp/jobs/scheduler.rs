//! Decides which jobs run.
//!
//! A command starts at once. Any other job first gets a short turn, and if that is not enough, a
//! long one. The two kinds of turn have workers of their own, so a slow puzzle never holds up a
//! quick one. Within each, the document being edited comes first, then the other open ones in
//! rotation, then the scan.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};
use tower_lsp::lsp_types::Url;

use super::job::{Job, JobId, Work};
use crate::analysis::{FileType, Section};
use crate::ide::settings::Settings;
use crate::lsp::host::Host;
use crate::lsp::protocol::uri::Key;
use crate::puzzle::SearchId;
use crate::text::ColumnUnit;

const SHORT_TURN: Duration = Duration::from_millis(20);

pub struct Scheduler {
    host: Arc<dyn Host>,
    /// The document that was last opened or edited.
    pub focus: Option<Key>,
    queues: VecDeque<Queue>,
    /// In the order in which they started.
    running: Vec<Running>,
    last_id: u64,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Owner {
    Document(Key),
    Scan,
}

pub enum Task {
    Search(SearchId, Section),
    Check(Url),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    Short,
    Long,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Edited,
    Open,
    Scan,
}

struct Queue {
    owner: Owner,
    /// By turn.
    waiting: [VecDeque<Task>; 2],
}

pub struct Running {
    id: JobId,
    pub owner: Owner,
    pub turn: Turn,
    pub task: Task,
    pub started: Duration,
}

impl Scheduler {
    pub fn new(host: Arc<dyn Host>) -> Self {
        Self { host, focus: None, queues: VecDeque::new(), running: Vec::new(), last_id: 0 }
    }

    /// Starts a job without any wait.
    pub fn start(&mut self, job: Job) -> JobId {
        self.last_id += 1;
        self.host.start(JobId(self.last_id), job);
        JobId(self.last_id)
    }

    pub fn add(&mut self, owner: Owner, turn: Turn, task: Task) {
        self.queue(&owner).waiting[turn as usize].push_back(task);
    }

    /// Makes these a document's searches, most urgent first. Those that run already go on, and
    /// those that it no longer has are stopped.
    pub fn set_searches(&mut self, document: &Key, sections: Vec<Section>) {
        let owner = Owner::Document(document.clone());
        let [_, long] = std::mem::take(&mut self.queue(&owner).waiting);
        let known_slow: FxHashSet<_> = long.iter().filter_map(Task::search_id).collect();
        let own = self.running.iter().filter(|job| job.owner == owner);
        let mut unwanted: FxHashMap<_, _> = own.map(|job| (job.task.search_id(), job.id)).collect();
        let queue = self.queue(&owner);
        for section in sections {
            let Some(id) = section.search().map(|search| search.id()) else { continue };
            if unwanted.remove(&Some(id)).is_none() {
                let turn = if known_slow.contains(&id) { Turn::Long } else { Turn::Short };
                queue.waiting[turn as usize].push_back(Task::Search(id, section));
            }
        }
        for id in unwanted.into_values() {
            self.stop(id);
        }
    }

    /// Drops the checks of these files, running or waiting.
    pub fn cancel_checks(&mut self, is_cancelled: impl Fn(&Url, Turn) -> bool) {
        let is_it = |task: &Task, turn| matches!(task, Task::Check(it) if is_cancelled(it, turn));
        for turn in [Turn::Short, Turn::Long] {
            self.queue(&Owner::Scan).waiting[turn as usize].retain(|task| !is_it(task, turn));
        }
        while let Some(job) = self.running.iter().find(|job| is_it(&job.task, job.turn)) {
            self.stop(job.id);
        }
    }

    /// How many files have not had their first turn.
    pub fn unchecked_files(&self) -> usize {
        let queue = self.queues.iter().find(|queue| queue.owner == Owner::Scan);
        let is_first_check = |job: &&Running| job.owner == Owner::Scan && job.turn == Turn::Short;
        queue.map_or(0, |queue| queue.waiting[Turn::Short as usize].len())
            + self.running.iter().filter(is_first_check).count()
    }

    pub fn running(&self, id: JobId) -> Option<&Running> {
        self.running.iter().find(|job| job.id == id)
    }

    pub fn stop(&mut self, id: JobId) -> Option<Running> {
        self.host.stop(id);
        Some(self.running.remove(self.running.iter().position(|job| job.id == id)?))
    }

    /// Starts what there is room for.
    pub fn dispatch(&mut self, settings: &Settings, unit: ColumnUnit) {
        for turn in [Turn::Short, Turn::Long] {
            while let Some(owner) = self.next_owner(turn)
                && self.make_room(turn, self.rank(&owner))
                && let Some(task) = self.take_next(&owner, turn)
            {
                let id = self.start(task.job(turn, settings, unit, &*self.host));
                self.running.push(Running { id, owner, turn, task, started: self.host.now() });
            }
        }
        self.queues.retain(|queue| queue.waiting.iter().any(|tasks| !tasks.is_empty()));
    }

    fn next_owner(&self, turn: Turn) -> Option<Owner> {
        let waiting = self.queues.iter().filter(|queue| !queue.waiting[turn as usize].is_empty());
        waiting.map(|queue| &queue.owner).min_by_key(|owner| self.rank(owner)).cloned()
    }

    /// Takes an owner's next task, and sends the owner to the back of the line.
    fn take_next(&mut self, owner: &Owner, turn: Turn) -> Option<Task> {
        let place = self.queues.iter().position(|queue| queue.owner == *owner)?;
        let mut queue = self.queues.remove(place)?;
        let task = queue.waiting[turn as usize].pop_front();
        self.queues.push_back(queue);
        task
    }

    /// A long turn takes the place of a less urgent one: the youngest, which loses the least.
    fn make_room(&mut self, turn: Turn, rank: Rank) -> bool {
        let alike = || self.running.iter().filter(|job| job.turn == turn);
        if alike().count() < self.host.workers() {
            return true;
        }
        let Some(last) = alike().max_by_key(|job| self.rank(&job.owner)) else { return false };
        if turn == Turn::Short || self.rank(&last.owner) <= rank {
            return false;
        }
        if let Some(Running { owner, task, .. }) = self.stop(last.id) {
            self.queue(&owner).waiting[turn as usize].push_front(task);
        }
        true
    }

    fn rank(&self, owner: &Owner) -> Rank {
        match owner {
            Owner::Document(key) if self.focus.as_ref() == Some(key) => Rank::Edited,
            Owner::Document(_) => Rank::Open,
            Owner::Scan => Rank::Scan,
        }
    }

    fn queue(&mut self, owner: &Owner) -> &mut Queue {
        let place = self.queues.iter().position(|queue| queue.owner == *owner);
        let place = place.unwrap_or_else(|| {
            self.queues.push_back(Queue { owner: owner.clone(), waiting: Default::default() });
            self.queues.len() - 1
        });
        &mut self.queues[place]
    }
}

impl Task {
    fn search_id(&self) -> Option<SearchId> {
        match self {
            Self::Search(id, _) => Some(*id),
            Self::Check(_) => None,
        }
    }

    fn job(&self, turn: Turn, settings: &Settings, unit: ColumnUnit, host: &dyn Host) -> Job {
        let is_first_turn = turn == Turn::Short;
        let time = if is_first_turn { settings.timeout.min(SHORT_TURN) } else { settings.timeout };
        match self {
            Self::Search(_, section) => {
                let known = section.search().expect("it had one when it was queued").findings();
                let work = Work::Search { text: Arc::clone(section.puzzle_text()), known };
                Job { file_type: section.language().name.into(), time, work }
            }
            Self::Check(file) => {
                let file_type =
                    FileType::of_file(file.path()).expect("only puzzles are queued").name().into();
                let (file, config, mode) = (file.clone(), host.config(file), settings.mode);
                Job {
                    file_type,
                    time,
                    work: Work::Check { file, config, mode, unit, is_first_turn },
                }
            }
        }
    }
}
