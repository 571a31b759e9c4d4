//! The page in real Chromium, driven through its DevTools pipe.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use crate::explain::{MARKUP, explain};

struct Browser {
    child: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    /// The names of the events so far.
    events: Vec<String>,
    folder: tempfile::TempDir,
}

impl Browser {
    fn start() -> Option<Self> {
        let runs = |name: &&str| {
            Command::new(name)
                .arg("--version")
                .output()
                .is_ok_and(|done| done.status.success())
        };
        let program = ["chromium", "chromium-browser", "google-chrome"]
            .into_iter()
            .find(runs)?;
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new("sh");
        command.args([
            "-c",
            r#"exec "$@" 3<&0 4>&1 >/dev/null 2>&1"#,
            "sh",
            program,
            "--headless",
            "--remote-debugging-pipe",
        ]);
        command.args([
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
        ]);
        command.args(["--disable-component-update", "--disable-sync"]);
        // As root, Chromium starts only without its sandbox.
        command.args((folder.path().metadata().unwrap().uid() == 0).then_some("--no-sandbox"));
        command.arg(format!(
            "--user-data-dir={}",
            folder.path().join("profile").display()
        ));
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap());
        let mut browser = Self {
            child,
            replies,
            session: None,
            events: Vec::new(),
            folder,
        };
        let target =
            browser.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].take();
        browser.session = Some(
            browser.call(
                "Target.attachToTarget",
                json!({"targetId": target, "flatten": true}),
            )["sessionId"]
                .take(),
        );
        ["Page", "Runtime", "Log", "Network"]
            .iter()
            .for_each(|domain| _ = browser.call(&format!("{domain}.enable"), json!({})));
        Some(browser)
    }

    fn receive(&mut self) -> Value {
        let mut message = Vec::new();
        self.replies.read_until(0, &mut message).unwrap();
        let message: Value =
            serde_json::from_slice(message.strip_suffix(&[0]).expect("Chromium has stopped"))
                .unwrap();
        assert!(
            message["method"] != "Page.javascriptDialogOpening" && message["error"].is_null(),
            "{message}"
        );
        self.events
            .extend(message["method"].as_str().map(String::from));
        message
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        let mut request = json!({"id": 1, "method": method, "params": params});
        self.session
            .iter()
            .for_each(|session| request["sessionId"] = session.clone());
        write!(self.child.stdin.as_ref().unwrap(), "{request}\0").unwrap();
        std::iter::repeat_with(|| self.receive())
            .find(|message| message["id"] == 1)
            .unwrap()["result"]
            .take()
    }

    fn ask(&mut self, expression: &str) -> Value {
        self.call(
            "Runtime.evaluate",
            json!({"expression": expression, "returnByValue": true}),
        )["result"]["value"]
            .take()
    }

    fn open(&mut self, name: &str, page: &str) {
        let path = self.folder.path().join(name);
        std::fs::write(&path, page).unwrap();
        self.call(
            "Page.navigate",
            json!({"url": format!("file://{}", path.display())}),
        );
        while self.ask(&format!(
            "location.href.endsWith('{name}') && document.readyState == 'complete'"
        )) != true
        {}
    }

    fn press(&mut self, key: &str) {
        self.call(
            "Input.dispatchKeyEvent",
            json!({"type": "keyDown", "key": key}),
        );
    }

    fn click(&mut self, id: &str) {
        let corner = self
            .ask(&format!("(({{x, y}}) => [x + 5, y + 5])(document.getElementById('{id}').getBoundingClientRect())"));
        for kind in ["mousePressed", "mouseReleased"] {
            self.call(
                "Input.dispatchMouseEvent",
                json!({"type": kind, "x": corner[0], "y": corner[1], "button": "left", "clickCount": 1}),
            );
        }
    }

    #[track_caller]
    fn shows(&mut self, words: &str) {
        let text = self.ask("document.querySelector('main').innerText");
        assert!(text.as_str().unwrap().contains(words), "{text}");
    }
}

impl Drop for Browser {
    /// Chromium ends when its pipe does.
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        self.child.wait().unwrap();
    }
}

#[test]
fn the_page_steps_through_the_game() {
    let Some(mut browser) = Browser::start() else {
        return crate::skip("the page test", "Chromium");
    };
    browser.open(
        "fire.html",
        &explain("fire boards/country.txt --move 2", "html", ""),
    );
    browser.shows("win in 3 plies\t4");
    browser.press("ArrowRight");
    browser.shows("A mistake");
    browser.click("next");
    browser.shows("Ply 2. Vladimir moves the robot to 5.");
    browser.press("End");
    browser.press("ArrowRight");
    browser.click("back");
    browser.shows("Ply 3.");
    browser.click("first");
    browser.press("ArrowLeft");
    browser.shows("The start.");

    let paper = "getComputedStyle(document.body).backgroundColor";
    let light = browser.ask(paper);
    browser.call(
        "Emulation.setEmulatedMedia",
        json!({"features": [{"name": "prefers-color-scheme", "value": "dark"}]}),
    );
    browser.call(
        "Emulation.setDeviceMetricsOverride",
        json!({"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": true}),
    );
    assert_ne!(browser.ask(paper), light);
    assert_eq!(browser.ask("document.documentElement.scrollWidth"), 360);

    browser.open("markup.html", &explain("fire", "html", MARKUP));
    browser.shows("</title><script>alert(1)</script>");
    browser.press("ArrowRight");
    browser.shows("moves the robot to &amp;\"'.");
    assert_eq!(
        browser.ask("document.querySelectorAll('script, img').length"),
        1
    );

    let count = |name: &str| browser.events.iter().filter(|event| *event == name).count();
    let complaints = [
        "Runtime.exceptionThrown",
        "Runtime.consoleAPICalled",
        "Log.entryAdded",
    ]
    .map(count);
    assert_eq!(
        (complaints, count("Network.requestWillBeSent")),
        ([0; 3], 2)
    );
}
