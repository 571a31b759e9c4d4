//! Starts hosts, and sees that none outlives its test.

use std::fs::{self, File};
use std::io::{Read, Seek};
use std::net::TcpListener;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};
use std::time::{Duration, Instant};

use tempfile::{NamedTempFile, TempDir};

pub const SECRET: &str = "a secret of these tests";
/// In seconds. It must outlast the start of a process on a busy machine.
pub const SHORT_TIMEOUT: u64 = 4;
/// Whatever takes longer has hung.
const DEADLINE: Duration = Duration::from_secs(180);

/// A folder with a host file.
pub struct Run {
    folder: TempDir,
    ports: Vec<u16>,
}

/// A port that no program has. It lies below those that systems give to callers, so it stays free.
fn free_port() -> u16 {
    const FIRST: u16 = 20_000;
    const PORTS_A_PROCESS: u16 = 200;
    const PROCESSES: u32 = 60;
    static TAKEN: AtomicU16 = AtomicU16::new(0);

    let first = FIRST + (std::process::id() % PROCESSES) as u16 * PORTS_A_PROCESS;
    let mut ports = std::iter::repeat_with(|| first + TAKEN.fetch_add(1, Relaxed));
    ports
        .find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok())
        .unwrap()
}

impl Run {
    pub fn new(hosts: usize) -> Self {
        let run = Self {
            folder: tempfile::tempdir().unwrap(),
            ports: (0..hosts).map(|_| free_port()).collect(),
        };
        let lines: String = (0..hosts).map(|host| run.address(host) + "\n").collect();
        fs::write(run.folder.path().join("hosts"), lines).unwrap();
        run
    }

    pub fn address(&self, host: usize) -> String {
        format!("127.0.0.1:{}", self.ports[host])
    }

    pub fn name(&self, host: usize) -> String {
        format!("host {host} ({})", self.address(host))
    }

    pub fn table(&self) -> PathBuf {
        self.folder.path().join("table")
    }

    pub fn files(&self) -> Vec<String> {
        let entries = self.folder.path().read_dir().unwrap();
        let mut names =
            Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    pub fn launch(&self, mut command: Command) -> Launch {
        command
            .current_dir(&self.folder)
            .env("OUTPLAY_SECRET", SECRET);
        Launch(command)
    }

    /// This very program, as [`crate::host`] has it.
    pub fn host(&self, host: usize, game: &str) -> Launch {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["--exact", "host::main", "--ignored", "--nocapture"]);
        self.launch(command)
            .with("HOSTS", "hosts")
            .with("HOST", host)
            .with("GAME", game)
    }

    pub fn start_all(&self, game: &str) -> Vec<Process> {
        (0..self.ports.len())
            .map(|host| self.host(host, game).start())
            .collect()
    }
}

pub struct Launch(Command);

impl Launch {
    pub fn with(mut self, setting: &str, value: impl ToString) -> Self {
        self.0.env(setting, value.to_string());
        self
    }

    pub fn impatient(self) -> Self {
        self.with("TIMEOUT", SHORT_TIMEOUT)
    }

    pub fn start(mut self) -> Process {
        let output = NamedTempFile::new().unwrap();
        let writer = || File::options().append(true).open(&output).unwrap();
        let child = self
            .0
            .stdin(Stdio::null())
            .stdout(writer())
            .stderr(writer())
            .spawn()
            .unwrap();
        Process { child, output }
    }
}

/// It is killed when it is dropped.
pub struct Process {
    child: Child,
    output: NamedTempFile,
}

impl Process {
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn is_running(&mut self) -> bool {
        self.child.try_wait().unwrap().is_none()
    }

    fn said(&mut self) -> String {
        let mut text = String::new();
        self.output.rewind().unwrap();
        self.output.read_to_string(&mut text).unwrap();
        text
    }

    fn wait_until(&mut self, is_over: impl Fn(&mut Self) -> bool) {
        let began = Instant::now();
        while !is_over(self) {
            assert!(began.elapsed() < DEADLINE, "a host hangs: {}", self.said());
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(|host| !host.is_running() || host.said().contains(text));
        assert!(self.is_running(), "{}", self.said());
    }

    /// Its status, and all that it has written.
    pub fn end(mut self) -> (Option<i32>, String) {
        self.wait_until(|host| !host.is_running());
        (self.child.wait().unwrap().code(), self.said())
    }

    #[track_caller]
    pub fn succeeds(self) -> String {
        let (status, said) = self.end();
        assert!(status == Some(0) && !said.contains("panicked at"), "{said}");
        said
    }

    #[track_caller]
    pub fn fails_with(self, cause: &str) -> String {
        let (status, said) = self.end();
        assert!(status == Some(1) && !said.contains("panicked at"), "{said}");
        assert!(said.contains(cause), "expected {cause:?} in {said}");
        said
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
