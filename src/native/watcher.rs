//! The thread that finds the workspace's files, and follows them.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use tokio::sync::mpsc::UnboundedSender;
use tower_lsp::lsp_types::Url;

use crate::lsp::{Event, FileChanges, PolicyFile};
use crate::workspace::{self, Changes, Policies, SETTLING_TIME, Touch, Tracker};

pub enum Order {
    Folders(Vec<PathBuf>),
    Touched(Touch),
    /// Follows the policy of this folder.
    Policy(PathBuf),
}

pub fn start(events: UnboundedSender<Event>, policies: Arc<Policies>) -> Sender<Order> {
    let (sender, orders) = mpsc::channel();
    let touches = sender.clone();
    thread::spawn(move || {
        let mut tracker = Tracker::new(move |touch| _ = touches.send(Order::Touched(touch)));
        tracker.policies = policies;
        follow(tracker, &orders, &events);
    });
    sender
}

fn follow(mut tracker: Tracker, orders: &Receiver<Order>, events: &UnboundedSender<Event>) {
    let report = |Changes { changed, removed, problems }, is_first_look| {
        let (changed, removed) = (uris(changed), uris(removed));
        _ = events.send(Event::Files(FileChanges { changed, removed, problems, is_first_look }));
    };
    let mut reported = Vec::new();
    while let Ok(first) = orders.recv() {
        if matches!(first, Order::Touched(_)) {
            thread::sleep(SETTLING_TIME);
        }
        let (mut touches, mut folders) = (Vec::new(), None);
        for order in [first].into_iter().chain(orders.try_iter()) {
            match order {
                Order::Folders(new) => folders = Some(new),
                Order::Touched(touch) => touches.push(touch),
                Order::Policy(folder) => tracker.follow_policy(folder),
            }
        }
        report(tracker.refresh(touches), false);
        if let Some(folders) = folders {
            for folder in &folders {
                tracker.follow_policy(folder.clone());
            }
            report(tracker.set_roots(folders), true);
        }
        let files = tracker.policies.files();
        if !files.iter().map(Arc::as_ptr).eq(reported.iter().map(Arc::as_ptr)) {
            _ = events
                .send(Event::Policies(files.iter().filter_map(|it| policy_file(it)).collect()));
            reported = files;
        }
    }
}

fn uris(paths: BTreeSet<PathBuf>) -> Vec<Url> {
    paths.into_iter().filter_map(|path| Url::from_file_path(path).ok()).collect()
}

fn policy_file(file: &workspace::PolicyFile) -> Option<PolicyFile> {
    let uri = Url::from_file_path(&file.path).ok()?;
    Some(PolicyFile { uri, text: file.source.text.clone(), mistakes: file.source.mistakes.clone() })
}
