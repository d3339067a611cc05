//! The thread that finds the workspace's files, and follows them.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use tokio::sync::mpsc::UnboundedSender;
use tower_lsp::lsp_types::Url;

use crate::lsp::{Event, FileChanges};
use crate::workspace::{Changes, SETTLING_TIME, Touch, Tracker};

pub enum Order {
    Folders(Vec<PathBuf>),
    Touched(Touch),
}

pub fn start(events: UnboundedSender<Event>) -> Sender<Order> {
    let (sender, orders) = mpsc::channel();
    let touches = sender.clone();
    thread::spawn(move || {
        let tracker = Tracker::new(move |touch| _ = touches.send(Order::Touched(touch)));
        follow(tracker, &orders, &events);
    });
    sender
}

fn follow(mut tracker: Tracker, orders: &Receiver<Order>, events: &UnboundedSender<Event>) {
    let report = |Changes { changed, removed, problems }, is_first_look| {
        let (changed, removed) = (uris(changed), uris(removed));
        _ = events.send(Event::Files(FileChanges { changed, removed, problems, is_first_look }));
    };
    while let Ok(first) = orders.recv() {
        if matches!(first, Order::Touched(_)) {
            thread::sleep(SETTLING_TIME);
        }
        let (mut touches, mut folders) = (Vec::new(), None);
        for order in [first].into_iter().chain(orders.try_iter()) {
            match order {
                Order::Folders(new) => folders = Some(new),
                Order::Touched(touch) => touches.push(touch),
            }
        }
        report(tracker.refresh(touches), false);
        if let Some(folders) = folders {
            report(tracker.set_roots(folders), true);
        }
    }
}

fn uris(paths: BTreeSet<PathBuf>) -> Vec<Url> {
    paths.into_iter().filter_map(|path| Url::from_file_path(path).ok()).collect()
}
