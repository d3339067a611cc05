//! The thread that finds the workspace's files, and follows them.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use tokio::sync::mpsc::UnboundedSender;
use tower_lsp::lsp_types::Url;

use super::fs::{self, Changes, Configs, SETTLING_TIME, Touch, Tracker};
use crate::lsp::{ConfigFile, Event, FileChanges};

pub enum Order {
    Folders(Vec<PathBuf>),
    Touched(Touch),
    /// Follows the config of this folder.
    Config(PathBuf),
}

pub fn start(events: UnboundedSender<Event>, configs: Arc<Configs>) -> Sender<Order> {
    let (sender, orders) = mpsc::channel();
    let touches = sender.clone();
    thread::spawn(move || {
        let mut tracker = Tracker::new(move |touch| _ = touches.send(Order::Touched(touch)));
        tracker.configs = configs;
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
                Order::Config(folder) => tracker.follow_config(folder),
            }
        }
        report(tracker.refresh(touches), false);
        if let Some(folders) = folders {
            for folder in &folders {
                tracker.follow_config(folder.clone());
            }
            report(tracker.set_roots(folders), true);
        }
        let files = tracker.configs.files();
        if !files.iter().map(Arc::as_ptr).eq(reported.iter().map(Arc::as_ptr)) {
            _ = events
                .send(Event::Configs(files.iter().filter_map(|it| config_file(it)).collect()));
            reported = files;
        }
    }
}

fn uris(paths: BTreeSet<PathBuf>) -> Vec<Url> {
    paths.into_iter().filter_map(|path| Url::from_file_path(path).ok()).collect()
}

fn config_file(file: &fs::ConfigFile) -> Option<ConfigFile> {
    let uri = Url::from_file_path(&file.path).ok()?;
    Some(ConfigFile { uri, text: file.source.text.clone(), mistakes: file.source.mistakes.clone() })
}
