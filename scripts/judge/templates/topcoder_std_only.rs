{{function}}

fn main() {
    let result = {{call}};
    println!("{}", literal::Literal::show(&result));
}

/// TopCoder literals, one on each line: `-3`, `0.5`, `'x'`, `"a \"b\""` and `{1, 2}`.
mod literal {
    pub fn read<T: Literal>() -> T {
        let lines = std::io::stdin().lines().map_while(Result::ok);
        let mut lines = lines.map(|line| line.replace('\u{feff}', ""));
        let line = lines.find(|line| !line.trim().is_empty());
        let line = line.expect("an argument is missing");
        match T::split_off(line.trim()) {
            Some((value, "")) => value,
            _ => panic!("expected {}, found {line:?}", std::any::type_name::<T>()),
        }
    }

    pub trait Literal: Sized {
        /// The value that `text` starts with, and what follows it.
        fn split_off(text: &str) -> Option<(Self, &str)>;
        fn show(&self) -> String;
    }

    macro_rules! numbers {
        ($($number:ty)*) => {$(
            impl Literal for $number {
                fn split_off(text: &str) -> Option<(Self, &str)> {
                    let end = text.find([' ', ',', '}']).unwrap_or(text.len());
                    Some((text[..end].parse().ok()?, &text[end..]))
                }
                fn show(&self) -> String {
                    format!("{self:?}")
                }
            }
        )*};
    }
    numbers!(i32 i64 u32 u64 usize f64);

    impl Literal for char {
        fn split_off(text: &str) -> Option<(Self, &str)> {
            let (inside, rest) = unquote(text, '\'')?;
            Some((inside.parse().ok()?, rest))
        }
        fn show(&self) -> String {
            format!("{self:?}")
        }
    }

    impl Literal for String {
        fn split_off(text: &str) -> Option<(Self, &str)> {
            unquote(text, '"')
        }
        fn show(&self) -> String {
            format!("{self:?}")
        }
    }

    impl<T: Literal> Literal for Vec<T> {
        fn split_off(text: &str) -> Option<(Self, &str)> {
            let mut rest = text.strip_prefix('{')?.trim_start();
            let mut elements = Vec::new();
            while !rest.starts_with('}') {
                let (element, after) = T::split_off(rest)?;
                elements.push(element);
                rest = after.trim_start_matches([' ', ',']);
            }
            Some((elements, &rest[1..]))
        }
        fn show(&self) -> String {
            let elements: Vec<_> = self.iter().map(T::show).collect();
            format!("{{{}}}", elements.join(", "))
        }
    }

    fn unquote(text: &str, quote: char) -> Option<(String, &str)> {
        let mut characters = text.strip_prefix(quote)?.chars();
        let mut inside = String::new();
        loop {
            inside.push(match characters.next()? {
                '\\' => match characters.next()? {
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    itself => itself,
                },
                closing if closing == quote => return Some((inside, characters.as_str())),
                character => character,
            });
        }
    }
}
