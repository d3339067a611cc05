//! Running someone's program on one input, within limits, and leaving nothing of it running.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::interrupt::Hold;

/// Of each of its two outputs.
pub const MAX_OUTPUT_BYTES: usize = crate::text::MAX_TEXT_BYTES;
const POLL: Duration = Duration::from_millis(1);
/// How long to wait for the end of an output, which a process that left the group may hold open.
const MAX_DRAIN: Duration = Duration::from_secs(1);

pub struct Run {
    pub end: End,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Exited(ExitStatus),
    TimedOut,
    TooMuchOutput,
}

/// `command` is the program and its arguments.
pub fn run(command: &[OsString], input: &str, time_limit: Duration) -> io::Result<Run> {
    // Its own process group does not get the terminal's Ctrl+C, so we end it before we go.
    let hold = Hold::new()?;
    let mut program = Command::new(&command[0]);
    program.args(&command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut program, 0);
    let mut child = program.spawn()?;
    let (started, input) = (Instant::now(), input.to_owned());
    let mut stdin = child.stdin.take().expect("it is piped");
    // A program need not read it all.
    thread::spawn(move || stdin.write_all(input.as_bytes()));
    let stdout = Capture::of(child.stdout.take().expect("it is piped"));
    let stderr = Capture::of(child.stderr.take().expect("it is piped"));
    let is_flooded = || stdout.is_full() || stderr.is_full();

    let status = loop {
        match child.try_wait() {
            Ok(None) if started.elapsed() < time_limit && !is_flooded() && !hold.is_awaited() => {
                thread::sleep(POLL);
            }
            status => break status,
        }
    };
    kill_all(&mut child);
    let killed = Instant::now();
    while !(stdout.reader.is_finished() && stderr.reader.is_finished())
        && killed.elapsed() < MAX_DRAIN
    {
        thread::sleep(POLL);
    }
    let end =
        if is_flooded() { End::TooMuchOutput } else { status?.map_or(End::TimedOut, End::Exited) };
    Ok(Run { end, stdout: stdout.take(), stderr: stderr.take() })
}

/// Each step fails if there is nothing left to end.
fn kill_all(child: &mut Child) {
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    }
    #[cfg(windows)]
    if let Ok(None) = child.try_wait() {
        _ = Command::new("taskkill").args(["/T", "/F", "/PID", &child.id().to_string()]).output();
    }
    _ = child.kill();
    _ = child.wait();
}

/// One output, read on a thread of its own up to just past the limit.
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
}

impl Capture {
    fn of(pipe: impl Read + Send + 'static) -> Self {
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let (sink, mut pipe) = (Arc::clone(&bytes), pipe.take(MAX_OUTPUT_BYTES as u64 + 1));
        let reader = thread::spawn(move || {
            let mut chunk = [0; 8192];
            while let Ok(length @ 1..) = pipe.read(&mut chunk) {
                sink.lock().extend_from_slice(&chunk[..length]);
            }
        });
        Self { bytes, reader }
    }

    fn is_full(&self) -> bool {
        self.bytes.lock().len() > MAX_OUTPUT_BYTES
    }

    fn take(&self) -> Vec<u8> {
        std::mem::take(&mut self.bytes.lock())
    }
}
