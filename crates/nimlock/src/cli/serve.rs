//! `nimlock serve`.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::num::NonZeroU8;
use std::time::Duration;

use clap::{ArgMatches, Command};

use super::arguments::{command, read};
use crate::ask::option::{Field, options};
use crate::ask::spending::{Bytes, Threads};
use crate::ask::value::parsed;
use crate::error::message;
use crate::serve::{Caps, serve};
use crate::{Budget, Error, number};

/// Longer than anyone will leave a page open, and short enough to add to a clock.
const LONGEST_TIME: Duration = Duration::from_secs(365 * 24 * 3600);

struct Port(u16);

parsed! {
    Port: Number = |text| number::whole(text).map(Port).map_err(|_| Error::input("choose a port from 0 to 65535"));
    NonZeroU8: Number = |text| text.parse().map_err(|_| Error::input("choose from 1 to 255"));
    IpAddr: Word = |text| text.parse().map_err(|_| Error::input("give an IP address, such as 127.0.0.1"));
}

options! {
    struct Serve {
        /// The port, or 0 for any free one
        port: Port = value("N").default("8642"),
        /// The address to listen on. With any but a loopback address, others can run jobs here
        host: IpAddr = value("ADDRESS").default("127.0.0.1"),
        /// The jobs that may run at once, beside as many moves
        jobs: NonZeroU8 = value("N").default("4"),
        /// The seconds that a job may take
        time: Duration = value("SECONDS").default("60"),
        /// The threads that a job may use [default: every core]
        threads: Option<Threads> = value("N"),
        /// The memory that a job may use
        memory: Bytes = value("SIZE").default("1GB"),
    }
}

pub(super) fn declare() -> Command {
    let about = "Serve a page to play on, to see the cube, and to build pools";
    let examples = "Examples:\n  nimlock serve\n  nimlock serve --port 0 --time 600      any free port, and longer searches";
    command("serve", about, examples, &Serve::specs())
}

pub(super) fn run(matches: &ArgMatches) -> Result<(), Error> {
    read::<Serve>(matches)?.run(&mut io::stdout())
}

impl Serve {
    fn refusal(&self, cause: &io::Error) -> Error {
        let (host, port) = (self.host, self.port.0);
        Error::input(match cause.kind() {
            io::ErrorKind::AddrInUse => message!(
                "port {port} is in use; stop what uses it, or choose another with ",
                --port,
                " (0 takes any free one)"
            ),
            io::ErrorKind::PermissionDenied => message!(
                "you may not listen on port {port}; choose a ",
                --port,
                " from 1024 up"
            ),
            io::ErrorKind::AddrNotAvailable => message!(
                "{host} is not an address of this machine; choose another ",
                --host,
                ", or leave it out"
            ),
            _ => message!(
                "cannot serve on port {port} of {host}: {cause}; choose another ",
                --port,
                " or ",
                --host
            ),
        })
    }

    fn run(self, out: &mut impl Write) -> Result<(), Error> {
        let refused = |cause| self.refusal(&cause);
        let listener = TcpListener::bind((self.host, self.port.0)).map_err(refused)?;
        let host = if self.host.is_unspecified() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            self.host
        };
        let address = SocketAddr::new(host, listener.local_addr().map_err(refused)?.port());
        writeln!(
            out,
            "Open http://{address}/ in a browser. Ctrl-C ends the server."
        )?;
        if !self.host.is_loopback() {
            writeln!(
                out,
                "Anyone who can reach this machine can run jobs on it, with no password."
            )?;
        }
        out.flush()?;
        let threads = self.threads.map_or_else(
            || Budget::default().start(None).threads(),
            |threads| threads.0,
        );
        serve(
            listener,
            Caps {
                jobs: self.jobs.get().into(),
                time: self.time.min(LONGEST_TIME),
                threads,
                memory: self.memory.0,
            },
        )
        .map_err(refused)
    }
}
