//! Finding in Cassandra's log why it ended.

const LONGEST: usize = 300;
/// A complaint about a setting can quote its value, and a URL can have a login before its host.
const SENSITIVE: [&str; 6] = ["password", "secret", "credential", "api_key", "access_key", "://"];

/// The failure that ended a start, or else the last error. Nothing if that may hold a credential.
pub fn fatal_line(log: &str) -> Option<String> {
    let lines: Vec<_> = log.lines().map(str::trim).collect();
    let last_error_with = |words| lines.iter().rposition(|line| line.contains("ERROR") && line.contains(words));
    let at = last_error_with("during startup").or_else(|| last_error_with(""))?;
    let message = lines[at].split_once(" - ").map_or(lines[at], |(_, message)| message);
    // An exception is logged on the line below its message.
    let exception = lines
        .get(at + 1)
        .filter(|line| line.split_once(": ").is_some_and(|(class, _)| class.contains('.') && !class.contains(' ')));
    let mut text = exception.map_or(message.into(), |exception| format!("{message}: {exception}"));
    if SENSITIVE.iter().any(|word| text.to_ascii_lowercase().contains(word)) {
        return None;
    }
    if text.len() > LONGEST {
        text.replace_range(text.floor_char_boundary(LONGEST).., "…");
    }
    Some(text)
}

#[cfg(test)]
mod tests {
    use super::fatal_line;

    #[test]
    fn the_failure_of_the_start_is_found_among_other_errors() {
        let head =
            "ERROR [main] 2026-01-01 00:00:00,000 CassandraDaemon.java:887 - Exception encountered during startup";
        let later = "ERROR [StorageServiceShutdownHook] 2026-01-01 00:00:01,000 Other.java:1 - Cannot drain";
        for (log, expected) in [
            (format!("{head}: Invalid yaml\nINFO  [main] x: y\n{later}"), "startup: Invalid yaml"),
            (
                format!("{head}\njava.lang.IllegalStateException: no\n\tat a.b\n"),
                "startup: java.lang.IllegalStateException: no",
            ),
            (format!("{head}: {}", "é".repeat(400)), "é…"),
            (later.into(), "Cannot drain"),
        ] {
            let line = fatal_line(&log).unwrap();
            assert!(line.ends_with(expected) && !line.contains(".java:") && line.len() < 310, "{line}");
        }
        for leak in [
            "Cannot reach ldap://admin:hunter2@ldap",
            "Invalid value 'hunter2' for keystore_Password",
            "api_key=hunter2",
        ] {
            assert_eq!(fatal_line(&format!("{head}: {leak}")), None);
        }
        assert_eq!(fatal_line("INFO  [main] Startup complete\n"), None);
    }
}
