//! Making sure that the server does not outlive its editor.

use std::time::Duration;
use std::{process, thread};

/// Ends a process whose input has ended, even if its loop is stuck writing to a full pipe.
pub fn exit_soon() -> ! {
    thread::sleep(Duration::from_secs(2));
    process::exit(1)
}

/// An editor that is killed may leave our input open in a process that inherited it.
#[cfg(unix)]
pub fn exit_with(editor: u32) {
    use rustix::process::{Pid, test_kill_process};
    let is_alive = |pid| test_kill_process(pid) != Err(rustix::io::Errno::SRCH);
    let Some(pid) = i32::try_from(editor).ok().and_then(Pid::from_raw) else { return };
    // An id that is unknown from the start belongs to another machine or container.
    if is_alive(pid) {
        thread::spawn(move || {
            while is_alive(pid) {
                thread::sleep(Duration::from_secs(1));
            }
            process::exit(1)
        });
    }
}

#[cfg(not(unix))]
pub fn exit_with(_editor: u32) {}
