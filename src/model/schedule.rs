//! Cron schedules, which have to mean what they did to robfig/cron 3 under upstream's operators.

use croner::Cron;
use jiff::tz::TimeZone;
use k8s_openapi::jiff::{SignedDuration, Timestamp};

/// The last minute, hour, day of the month, month and day of the week.
const LAST_VALUES: [u8; 5] = [59, 23, 31, 12, 6];

/// The first time after `last` that the schedule names.
pub fn next(schedule: &str, last: Timestamp) -> Result<Timestamp, String> {
    let (zone, times) = split_zone(schedule.trim())?;
    let next = || match times.strip_prefix("@every ") {
        Some(interval) => last.checked_add(interval.parse().ok().filter(|it: &SignedDuration| it.as_secs() > 0)?).ok(),
        None => {
            // The two crates use different major versions of jiff.
            let last = jiff::ZonedDateTime::new(jiff::Timestamp::from_second(last.as_second()).ok()?, zone);
            let next = standard(times).parse::<Cron>().ok()?.find_next_occurrence(&last, false).ok()?;
            Timestamp::from_second(next.timestamp().as_second()).ok()
        }
    };
    next().ok_or_else(|| format!("{schedule:?} names no time; write it like \"30 1 * * *\", @daily or \"@every 6h\""))
}

fn split_zone(schedule: &str) -> Result<(TimeZone, &str), String> {
    let prefixed = schedule.strip_prefix("CRON_TZ=").or(schedule.strip_prefix("TZ="));
    let (zone, times) = prefixed.and_then(|rest| rest.split_once(' ')).unwrap_or(("", schedule));
    let zone = match zone {
        "" | "Local" => TimeZone::UTC,
        name => TimeZone::get(name).map_err(|_| format!("{name:?} is no time zone; name one such as Europe/Oslo"))?,
    };
    Ok((zone, times.trim_start()))
}

/// Spells out robfig's shorthands: `?` for `*` in any field, and `3/6` for every sixth value from 3 to the last.
fn standard(times: &str) -> String {
    let fields: Vec<_> = times.split_whitespace().collect();
    if fields.len() != LAST_VALUES.len() {
        return times.into();
    }
    let fields = fields.into_iter().zip(LAST_VALUES).map(|(field, last)| {
        let items = field.split(',').filter(|item| !item.is_empty()).map(|item| match item.split_once('/') {
            Some((first, step)) if !first.contains(['*', '?', '-']) => format!("{first}-{last}/{step}"),
            _ => item.replace('?', "*"),
        });
        Vec::from_iter(items).join(",")
    });
    Vec::from_iter(fields).join(" ")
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
        for (robfig, expected) in [
            ("0 0/6 * * *", "2026-01-01T06:00:00Z"),
            ("5/20,59 ? * jan-Mar ?", "2026-01-01T01:45:00Z"),
            // Friday the 2nd, and not Sunday, which some count as day 7.
            ("0 0 * * 5/2", "2026-01-02T00:00:00Z"),
            ("0 0 15 * sat/1", "2026-01-03T00:00:00Z"),
            ("CRON_TZ=Europe/Oslo 30 1 * * *", "2026-01-02T00:30:00Z"),
            ("TZ=America/New_York  @midnight", "2026-01-01T05:00:00Z"),
            ("CRON_TZ=Europe/Oslo 0 12 1 7 *", "2026-07-01T10:00:00Z"),
            ("TZ=Local @every 1.5h", "2026-01-01T03:00:00Z"),
        ] {
            assert_eq!(next(robfig).as_deref(), Ok(expected), "{robfig}");
        }
        assert!(next("CRON_TZ=Europe/Olso @daily").unwrap_err().contains("is no time zone"));
        for bad in ["", "TZ=UTC", "daily", "61 * * * *", "0 0 30 2 *", "@every 0s", "@every -1h", "*/0 * * * *"] {
            assert!(next(bad).is_err(), "{bad}");
        }
    }
}
