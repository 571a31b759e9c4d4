//! Connect Four on several machines: `connect4_cluster WIDTH HEIGHT --table FILE --hosts HOSTS --host I` on each.

#[path = "../../examples/connect4/board.rs"]
mod board;
#[path = "../../examples/flags/limits.rs"]
mod limits;
#[path = "../../examples/connect4/rules.rs"]
mod rules;

use std::path::PathBuf;
use std::process::ExitCode;

use board::{Board, table_summary};
use clap::Parser;
use limits::Limits;
use outplay_cluster::Cluster;

/// Solves Connect Four with other hosts, which share the secret in OUTPLAY_SECRET. Host 0 ends with the table, and
/// prints the start's value and the number of positions with each outcome
#[derive(Parser)]
struct Args {
    #[command(flatten)]
    board: Board,
    /// Where host 0 puts the table, and beside which each host keeps its work. A run that is stopped resumes
    #[arg(long, value_name = "FILE")]
    table: PathBuf,
    /// A file with a line of address:port for each host
    #[arg(long)]
    hosts: PathBuf,
    /// Which of them this is, counted from 0
    #[arg(long, value_name = "I")]
    host: usize,
    #[command(flatten)]
    limits: Limits,
}

fn run(args: &Args) -> Result<(), Box<dyn std::error::Error>> {
    let game = args.board.game()?;
    let cluster = Cluster::from_env(&args.hosts, args.host)?;
    let finished = cluster.tabulate(&args.limits.solver(), &game, [game.start], &args.table)?;

    let bytes_sent = finished.bytes_sent();
    let summary = finished
        .into_table()
        .map(|table| table_summary(&table))
        .transpose()?;
    eprintln!("host {} has sent {bytes_sent} bytes", args.host);
    if let Some(summary) = summary {
        println!("{summary}");
    }
    Ok(())
}

fn main() -> ExitCode {
    match run(&Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
