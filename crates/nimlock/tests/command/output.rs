//! Nothing that is written is lost, and a signal ends any wait.
#![cfg(unix)]

use std::fs::{File, OpenOptions};
use std::io::Read;
use std::process::{Command, Stdio};

use crate::process::Folder;

#[test]
fn an_open_descriptor_is_written_through_and_never_replaced() {
    let folder = Folder::new();
    for name in ["/dev/stdout", "/dev/fd/1"] {
        folder.write("log", "before\n");
        let log = OpenOptions::new().append(true).open(folder.path("log"));
        let mut command = folder.command(&format!("lock 2 2 2 --out {name}"));
        assert!(command.stdout(log.unwrap()).status().unwrap().success());
        let log = folder.read("log");
        assert!(log.starts_with("before\n# nimlock tries"), "{log}");
        assert!(log.contains("\n2 2 2\n2 tries open"), "{log}");
    }
    let mut command = folder.command("lock 2 2 2 --out /dev/stdout");
    let fresh = File::create(folder.path("fresh")).unwrap();
    assert!(command.stdout(fresh).status().unwrap().success());
    assert!(folder.read("fresh").contains("\n2 2 2\n2 tries open"));
}

#[test]
fn files_are_written_though_the_reader_has_gone() {
    let folder = Folder::new();
    for (line, file, end) in [
        (
            "values kayles --heaps 2e5 --plot p.svg",
            "p.svg",
            "</svg>\n",
        ),
        (
            "lock 200 200 200 --out - --certificate c.json",
            "c.json",
            "}\n",
        ),
    ] {
        let mut child = folder.command(line).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        assert!(child.wait_with_output().unwrap().status.success(), "{line}");
        assert!(folder.read(file).ends_with(end), "{line}");
    }
}

#[test]
fn a_signal_ends_a_command_whose_reader_has_stalled() {
    let folder = Folder::new();
    let mut command = folder.command("values kayles --heaps 1e8");
    let mut child = command.stderr(Stdio::null()).spawn().unwrap();
    let mut output = child.stdout.take().unwrap();
    output.read_exact(&mut [0]).unwrap();
    let signalled = Command::new("kill").arg(child.id().to_string()).status();
    assert!(signalled.unwrap().success());
    assert!(matches!(child.wait().unwrap().code(), Some(2 | 130)));
}

#[test]
fn an_output_never_replaces_an_input_of_another_kind() {
    let folder = Folder::new();
    let tries = "1 1 1\n2 2 2\n";
    folder.write("kept", tries);
    std::os::unix::fs::symlink("kept", folder.path("link")).unwrap();
    for line in [
        "lock 4^3 --tried kept --out kept",
        "lock 4^3 --tried link --checklist ./kept",
        "lock 4^3 --candidates kept --out link",
        "lock 4^3 --from kept --certificate kept",
        "pool 1X2 1X2 --chances kept --out kept",
        "pool 1X2 1X2 --outcomes kept --out kept",
        "table --compare kept --out kept",
        "bounds 4^3 --published kept --certificate kept",
    ] {
        folder.run(line).assert_refused(&["would replace"]);
        assert_eq!(folder.read("kept"), tries, "{line}");
    }
    folder.run("lock 4^3 --from kept --out kept").answer();
    assert!(folder.read("kept").starts_with("# nimlock tries"));
}

#[test]
fn a_hang_up_that_was_ignored_stays_ignored() {
    let mut command = Command::new("nohup");
    command.arg(env!("CARGO_BIN_EXE_nimlock"));
    command.args(["values", "kayles", "--heaps", "1e7"]);
    let command = command.stdin(Stdio::null()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::null()).spawn().unwrap();
    let mut output = child.stdout.take().unwrap();
    output.read_exact(&mut [0]).unwrap();
    let mut hang_up = Command::new("kill");
    assert!(
        hang_up
            .args(["-HUP", &child.id().to_string()])
            .status()
            .unwrap()
            .success()
    );
    // Longer than a stopped command waits for its reader.
    std::thread::sleep(std::time::Duration::from_millis(1500));
    assert_eq!(child.try_wait().unwrap(), None);
    child.kill().unwrap();
    child.wait().unwrap();
}
