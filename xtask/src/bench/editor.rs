//! Times the language server, from sending an edit to having its diagnostics.

use std::fs;
use std::io::BufReader;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::corpus;

const EDITS: usize = 200;

struct Server {
    process: Child,
    output: BufReader<ChildStdout>,
}

pub fn run(amdcc: &Path) -> Result<()> {
    let jobs = corpus::jobs("darktable")?;
    let size = |path: &Path| path.metadata().map_or(0, |it| it.len());
    let job =
        jobs.iter().max_by_key(|it| size(&it.directory.join(&it.file))).context("no units")?;
    let path = job.directory.join(&job.file);
    let (text, uri) = (
        fs::read_to_string(&path)?,
        amdcc_diagnostics::file_uri(path.as_os_str().as_encoded_bytes()),
    );

    let mut server =
        Server::start(Command::new(amdcc).current_dir(&job.directory).arg("lsp").args(&job.flags))?;
    server.exchange(Request::new(0.into(), "initialize".into(), json!({})).into())?;
    let document = json!({ "uri": uri, "languageId": "opencl", "version": 0, "text": text });
    let at_first = server.diagnostics_after("didOpen", json!({ "textDocument": document }))?;

    // A statement at the start of a body in the middle of the file comes and goes.
    let bodies = Vec::from_iter(text.lines().enumerate().filter(|(_, line)| *line == "{"));
    let line = bodies.get(bodies.len() / 2).context("no function body")?.0;
    let mut times = Vec::new();
    for version in 1..=EDITS {
        let is_broken = version % 2 == 1;
        let (old, new) = if is_broken { ("", "mistake;") } else { ("mistake;", "") };
        let at = |character| json!({ "line": line, "character": character });
        let change = json!({ "range": { "start": at(1), "end": at(1 + old.len()) }, "text": new });
        let params = json!({ "textDocument": { "uri": uri, "version": version }, "contentChanges": [change] });
        let start = Instant::now();
        let count = server.diagnostics_after("didChange", params)?;
        times.push(start.elapsed().as_secs_f64() * 1e3);
        ensure!(
            count == at_first + usize::from(is_broken),
            "edit {version} gave {count} diagnostics"
        );
    }
    drop(server.process.stdin.take());
    server.process.wait()?;

    times.sort_by(f64::total_cmp);
    println!("\n{EDITS} edits to {}, which has {} lines:\n", job.name, text.lines().count());
    println!("| Median | 95th percentile | Slowest |\n| --- | --- | --- |");
    println!(
        "| {:.1} ms | {:.1} ms | {:.1} ms |",
        times[EDITS / 2],
        times[EDITS * 95 / 100],
        times[EDITS - 1]
    );
    Ok(())
}

impl Server {
    fn start(command: &mut Command) -> Result<Server> {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let output = BufReader::new(process.stdout.take().context("no pipe")?);
        Ok(Server { process, output })
    }

    fn diagnostics_after(&mut self, event: &str, params: Value) -> Result<usize> {
        let answer =
            self.exchange(Notification::new(format!("textDocument/{event}"), params).into())?;
        json!(answer)["params"]["diagnostics"].as_array().map(Vec::len).context("no diagnostics")
    }

    fn exchange(&mut self, message: Message) -> Result<Message> {
        message.write(self.process.stdin.as_mut().context("no pipe")?)?;
        Message::read(&mut self.output)?.context("the server has ended")
    }
}
