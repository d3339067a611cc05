//! Holding Ctrl+C back for as long as a file is half written, or a program of the user's runs.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use parking_lot::Mutex;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

static GATE: Mutex<Option<Gate>> = Mutex::new(None);

struct Gate {
    holders: usize,
    /// While it is set, a signal ends the process at once.
    is_open: Arc<AtomicBool>,
    /// The signal that is waiting, or 0.
    pending: Arc<AtomicUsize>,
}

/// A signal that comes while any of these lives ends the process when the last is dropped.
pub struct Hold(());

impl Hold {
    pub fn new() -> io::Result<Self> {
        let mut gate = GATE.lock();
        let gate = match &mut *gate {
            Some(gate) => gate,
            None => gate.insert(Gate::install()?),
        };
        if gate.pending.load(Ordering::SeqCst) != 0 {
            return Err(io::ErrorKind::Interrupted.into());
        }
        gate.holders += 1;
        gate.is_open.store(false, Ordering::SeqCst);
        Ok(Self(()))
    }

    /// Whether a signal is waiting for it to be dropped.
    pub fn is_awaited(&self) -> bool {
        GATE.lock().as_ref().is_some_and(|gate| gate.pending.load(Ordering::SeqCst) != 0)
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        let Some(gate) = &mut *GATE.lock() else { return };
        gate.holders -= 1;
        if gate.holders == 0 {
            gate.is_open.store(true, Ordering::SeqCst);
            let signal = gate.pending.load(Ordering::SeqCst);
            if signal != 0 {
                _ = low_level::emulate_default_handler(signal as i32);
            }
        }
    }
}

impl Gate {
    fn install() -> io::Result<Self> {
        let gate = Self { holders: 0, is_open: Arc::new(true.into()), pending: Arc::default() };
        // Only on a terminal, since `nohup` leaves it and wants that signal to stay ignored.
        #[cfg(unix)]
        let hangup =
            io::IsTerminal::is_terminal(&io::stderr()).then_some(signal_hook::consts::SIGHUP);
        #[cfg(not(unix))]
        let hangup = None;
        for signal in [SIGINT, SIGTERM].into_iter().chain(hangup) {
            flag::register_usize(signal, Arc::clone(&gate.pending), signal as usize)?;
            flag::register_conditional_default(signal, Arc::clone(&gate.is_open))?;
        }
        Ok(gate)
    }
}
