//! `judge listen`: problems from the Competitive Companion browser extension.

mod companion;
mod http;
mod port;

use std::net::TcpStream;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::name::Name;
use super::{report, scaffold};
use crate::exit::Exit;
use crate::workspace::Workspace;
use crate::{terminal, text};
use companion::Task;
use http::{Connection, Refusal, Status};
use port::{COMPANION_PORTS, Port};

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  judge listen   then click the extension's green plus on a problem's or a contest's page")]
pub struct Args {
    /// The port, or 0 for any [default: a free one of the extension's]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

/// Serves until the user ends the process.
pub fn run(args: Args) -> Result<Exit> {
    // One problem at a time, so that two cannot choose the same name or mix their reports.
    let workspace = Mutex::new(Workspace::find()?);
    let port = match args.port {
        Some(number) => Port::open_first_free(&[number])?,
        None => Port::open_first_free(&COMPANION_PORTS)?,
    };
    terminal::status(format_args!("listening on 127.0.0.1:{}", port.number));
    if !COMPANION_PORTS.contains(&port.number) {
        terminal::status("add this port to the custom ports in the extension's options");
    }
    terminal::status("click Competitive Companion's plus on a problem or a contest; Ctrl-C stops");

    let workspace = &workspace;
    thread::scope(|scope| {
        for listener in &port.listeners {
            scope.spawn(move || {
                for stream in listener.incoming() {
                    // A thread for each, so that a stalled request delays no other.
                    let started = stream.and_then(|stream| {
                        thread::Builder::new().spawn_scoped(scope, || serve(stream, workspace))
                    });
                    if started.is_err() {
                        // Out of threads or descriptors, until stalled requests time out.
                        thread::sleep(Duration::from_millis(50));
                    }
                }
            });
        }
    });
    Ok(Exit::Success)
}

fn serve(stream: TcpStream, workspace: &Mutex<Workspace>) {
    let Some(mut connection) = Connection::open(stream) else {
        return;
    };
    match receive(&mut connection, workspace) {
        Ok(name) => connection.respond(Status::Ok, name.as_str()),
        Err(Refusal { status, reason }) => {
            terminal::warning(format_args!("a request was not imported: {reason}"));
            connection.respond(status, &reason);
        }
    }
}

fn receive(connection: &mut Connection, workspace: &Mutex<Workspace>) -> Result<Name, Refusal> {
    let body = text::to_utf8(connection.read_body()?);
    let task: Task = serde_json::from_slice(&body).map_err(|error| {
        // The error may quote a value of any length.
        let error = error.to_string();
        Status::BadRequest.because(format!("its body is not a problem: {error:.200}"))
    })?;
    let workspace = workspace.lock().unwrap_or_else(PoisonError::into_inner);
    import(task, &workspace)
        .map_err(|error| Status::InternalServerError.because(format!("{error:#}")))
}

fn import(task: Task, workspace: &Workspace) -> Result<Name> {
    let problem = task.into_problem(workspace)?;
    let scaffold = scaffold::write(workspace, &problem)?;
    report::print(&problem, &scaffold);
    Ok(scaffold.name)
}
