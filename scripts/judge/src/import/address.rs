//! What a problem's URL says about it. The URL is only ever read as text.

use super::name::Name;

/// A site, the prefix of its problems' names, and the URL shapes that hold an id at each `*`.
/// These ids are unique on their site. The first shape that fits wins.
const JUDGES: &[(&str, &str, &[&str])] = &[
    ("acmicpc", "boj_", &["contest/problem/*/*", "problem/*"]),
    ("atcoder", "", &["tasks/*"]),
    ("codechef", "codechef_", &["problems/*"]),
    (
        "codeforces",
        "cf",
        &[
            "contest/*/problem/*",
            "gym/*/problem/*",
            "gymProblem/*/*",
            "problem/*/*",
        ],
    ),
    ("cses", "cses_", &["problemset/task/*", "*/task/*"]),
    ("kattis", "kattis_", &["problems/*"]),
    ("luogu", "luogu_", &["pid/*", "problem/*"]),
    (TOPCODER, "topcoder_", &["pm/*"]),
    ("yosupo", "yosupo_", &["problem/*"]),
    ("yukicoder", "yukicoder_", &["problems/no/*"]),
];

const TOPCODER: &str = "topcoder";

/// Shapes that many other sites use. What they hold makes a good name, but may not be unique.
const COMMON_SHAPES: &[&str] = &[
    "cid/*/pid/*",
    "pid/*/cid/*",
    "cpid/*",
    "problem_id/*",
    "pid/*",
    "id/*",
    "contest/*/problem/*",
    "contests/*/problems/*",
    "problem/*",
    "problems/*",
    "p/*",
    "task/*",
    "tasks/*",
];

/// Labels that come after a site's own in a host such as `example.edu.cn`.
const SECOND_LEVEL_DOMAINS: &[&str] = &["ac", "co", "com", "edu", "net", "org"];

/// Names one problem, whichever of a judge's pages shows it.
#[derive(Debug, PartialEq, Eq)]
pub struct ProblemId(String);

pub struct Address<'a> {
    /// The host's main label: `kattis` for `open.kattis.com`.
    site: String,
    /// The parts of the path, then of the fragment, which some sites use as more path.
    path: Vec<&'a str>,
    /// Keys and values in turn.
    query: Vec<&'a str>,
}

impl<'a> Address<'a> {
    pub fn parse(url: &'a str) -> Self {
        let after_scheme = url.split_once("://").map_or(url, |(_, rest)| rest);
        let (page, fragment) = after_scheme.split_once('#').unwrap_or((after_scheme, ""));
        let (page, query) = page.split_once('?').unwrap_or((page, ""));
        let (host, path) = page.split_once('/').unwrap_or((page, ""));
        let parts = |text: &'a str| {
            text.split(['/', '?', '&', '='])
                .filter(|part| !part.is_empty())
        };
        let host = host.to_ascii_lowercase();
        let mut labels = host.rsplit('.').skip(1);
        let site = labels.find(|label| !SECOND_LEVEL_DOMAINS.contains(label));
        Self {
            site: site.unwrap_or(&host).to_owned(),
            path: parts(path).chain(parts(fragment)).collect(),
            query: parts(query).collect(),
        }
    }

    pub fn is_topcoder(&self) -> bool {
        self.site == TOPCODER
    }

    pub fn id(&self) -> Option<ProblemId> {
        let (_, prefix, shapes) = JUDGES.iter().find(|(site, ..)| *site == self.site)?;
        let id = self.capture(shapes)?.to_ascii_lowercase();
        Some(ProblemId(format!("{prefix}{id}")))
    }

    /// A name from the id in the URL, if it seems to have one.
    pub fn name(&self) -> Option<Name> {
        let likely_id = || Some(format!("{} {}", self.site, self.capture(COMMON_SHAPES)?));
        let id = self.id().map(|id| id.0).or_else(likely_id)?;
        // A percent-encoded id is a title in another script, and would read as noise.
        (!id.contains('%')).then(|| Name::derive(&id))
    }

    /// A name from the whole URL, for when nothing better is known.
    pub fn name_from_all_parts(&self) -> Name {
        let (path, query) = (self.path.join(" "), self.query.join(" "));
        Name::derive(&format!("{} {path} {query}", self.site))
    }

    fn capture(&self, shapes: &[&str]) -> Option<String> {
        shapes.iter().find_map(|shape| {
            let shape: Vec<_> = shape.split('/').collect();
            let mut windows =
                (self.path.windows(shape.len())).chain(self.query.windows(shape.len()));
            let window = windows.find(|window| {
                let mut pairs = shape.iter().zip(*window);
                pairs.all(|(wanted, part)| *wanted == "*" || wanted == part)
            })?;
            let captured = (shape.iter().zip(window)).filter(|(wanted, _)| **wanted == "*");
            Some(Vec::from_iter(captured.map(|(_, part)| *part)).join("/"))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_come_from_ids() {
        for (url, expected) in [
            ("atcoder.jp/contests/abc1/tasks/abc1_d?lang=en", "abc1_d"),
            (
                "https://codeforces.com/gym/100001/problem/B2",
                "cf100001_b2",
            ),
            ("https://cses.fi/problemset/task/7/", "cses_7"),
            ("https://cses.fi/321/task/A", "cses_321_a"),
            ("https://www.luogu.com.cn/problem/P12", "luogu_p12"),
            ("http://oj.example.edu.cn/show.php?pid=5", "example_5"),
            ("https://example.org/contest/4/problem/C", "example_4_c"),
        ] {
            assert_eq!(Address::parse(url).name().unwrap().as_str(), expected);
        }
        for url in ["example.org/today", "example.org/1/problems?locale=en"] {
            assert_eq!(Address::parse(url).name(), None);
        }
    }

    #[test]
    fn two_pages_of_one_problem_have_one_id() {
        let id = |url| Address::parse(url).id().unwrap();
        let contest = id("https://m1.codeforces.com/contest/12/problem/a?locale=ru");
        assert_eq!(contest, id("http://codeforces.com/problemset/problem/12/A"));
        assert_ne!(contest, id("https://codeforces.com/contest/1/problem/2A"));
    }
}
