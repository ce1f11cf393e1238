//! Cron schedules, in UTC.

use croner::Cron;
use k8s_openapi::jiff::{SignedDuration, Timestamp};

/// The first time after `last` that the schedule names.
pub fn next(schedule: &str, last: Timestamp) -> Result<Timestamp, String> {
    let next = || match schedule.trim().strip_prefix("@every ") {
        Some(interval) => last.checked_add(interval.parse().ok().filter(|it: &SignedDuration| it.as_secs() > 0)?).ok(),
        None => {
            // The two crates use different major versions of jiff.
            let last =
                jiff::ZonedDateTime::new(jiff::Timestamp::from_second(last.as_second()).ok()?, jiff::tz::TimeZone::UTC);
            let next = schedule.parse::<Cron>().ok()?.find_next_occurrence(&last, false).ok()?;
            Timestamp::from_second(next.timestamp().as_second()).ok()
        }
    };
    next().ok_or_else(|| format!("{schedule:?} names no time; write it like \"30 1 * * *\", @daily or \"@every 6h\""))
}

#[cfg(test)]
mod tests {
    #[test]
    fn finds_the_next_time_or_says_why_not() {
        let next = |schedule| super::next(schedule, "2026-01-01T01:30:00Z".parse().unwrap()).map(|it| it.to_string());
        assert_eq!(next("30 1 * * *").unwrap(), "2026-01-02T01:30:00Z");
        assert_eq!(next("0 0 * * 0").unwrap(), "2026-01-04T00:00:00Z");
        assert_eq!(next("@daily").unwrap(), "2026-01-02T00:00:00Z");
        assert_eq!(next("@every 1h30m").unwrap(), "2026-01-01T03:00:00Z");
        for bad in ["", "daily", "61 * * * *", "0 0 30 2 *", "@every 0s", "@every -1h", "*/0 * * * *"] {
            assert!(next(bad).is_err(), "{bad}");
        }
    }
}
