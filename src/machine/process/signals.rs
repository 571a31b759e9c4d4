//! Puts off the signals that ask us to stop, until the programs that we run have been killed.
//!
//! `signal-hook` installs its handler once and never takes it away. But the command also runs inside Python, which may
//! set handlers of its own between two commands. So each signal gets its former action back afterwards, and the next
//! deferral installs the handler again.

use std::ffi::c_int;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::{io, mem, ptr};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

/// Ctrl-C and its like.
static STOP_SIGNALS: [StopSignal; 4] = [
    StopSignal::new(SIGINT),
    StopSignal::new(SIGTERM),
    StopSignal::new(SIGHUP),
    StopSignal::new(SIGQUIT),
];

/// The number of the signal that has been put off.
static CAUGHT: AtomicUsize = AtomicUsize::new(NO_SIGNAL);
const NO_SIGNAL: usize = 0;

/// Whether we have been asked to stop, while a `Guard` stands.
pub fn interrupted() -> bool {
    CAUGHT.load(SeqCst) != NO_SIGNAL
}

/// While it stands, a stop signal is only noted. It takes effect when this is dropped. An ignored one stays ignored.
pub struct Deferral {
    replaced: Vec<Action>,
}

impl Deferral {
    pub fn new() -> io::Result<Self> {
        let mut deferral = Self {
            replaced: Vec::new(),
        };
        for signal in &STOP_SIGNALS {
            let before = Action::of(signal.number);
            if !before.ignores() {
                signal.catch()?;
                deferral.replaced.push(before);
            }
        }
        Ok(deferral)
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        for action in &self.replaced {
            action.install();
        }
        let caught = CAUGHT.swap(NO_SIGNAL, SeqCst);
        if caught != NO_SIGNAL {
            // Only a number that is no signal's can fail.
            let _ = signal_hook::low_level::raise(caught as c_int);
        }
    }
}

struct StopSignal {
    number: c_int,
    /// The action that `signal-hook` has installed for it.
    hook: OnceLock<Action>,
}

impl StopSignal {
    const fn new(number: c_int) -> Self {
        let hook = OnceLock::new();
        Self { number, hook }
    }

    /// Has the signal noted in `CAUGHT` from here on.
    fn catch(&self) -> io::Result<()> {
        if let Some(hook) = self.hook.get() {
            hook.install();
            return Ok(());
        }
        signal_hook::flag::register_usize(self.number, &CAUGHT, self.number as usize)?;
        self.hook.get_or_init(|| Action::of(self.number));
        Ok(())
    }
}

/// What the process does on a signal, as the system has reported it.
struct Action {
    signal: c_int,
    raw: libc::sigaction,
}

impl Action {
    fn of(signal: c_int) -> Self {
        // SAFETY: all zeros is a valid `sigaction`.
        let mut raw = unsafe { mem::zeroed() };
        // SAFETY: without a new action, the call only writes the present one to `raw`.
        unsafe { libc::sigaction(signal, ptr::null(), &mut raw) };
        Self { signal, raw }
    }

    fn ignores(&self) -> bool {
        self.raw.sa_sigaction == libc::SIG_IGN
    }

    fn install(&self) {
        // SAFETY: this very signal has had this action before, and the old one need not be written anywhere.
        unsafe { libc::sigaction(self.signal, &self.raw, ptr::null_mut()) };
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::*;

    static HOST_HEARD: AtomicBool = AtomicBool::new(false);

    extern "C" fn host_handler(_: c_int) {
        HOST_HEARD.store(true, SeqCst);
    }

    #[test]
    #[cfg_attr(miri, ignore)]
    fn a_host_may_set_its_own_handler_between_two_deferrals() {
        let original = Action::of(SIGHUP);
        drop(Deferral::new().unwrap());
        let restored = Action::of(SIGHUP);
        assert_eq!(restored.raw.sa_sigaction, original.raw.sa_sigaction);

        let handler = host_handler as extern "C" fn(c_int);
        // SAFETY: the handler only stores to an atomic.
        unsafe { libc::signal(SIGHUP, handler as libc::sighandler_t) };
        let deferral = Deferral::new().unwrap();
        signal_hook::low_level::raise(SIGHUP).unwrap();
        assert!(interrupted());

        HOST_HEARD.store(false, SeqCst);
        drop(deferral);
        assert!(HOST_HEARD.load(SeqCst));
        assert!(!interrupted());
        original.install();
    }
}
