/// Scripts with which shells complete commands, options and the names that an option takes. Anything else is a file.
enum Shell: String, CaseIterable {
    case bash, zsh, fish

    func completions(for commands: [Command]) -> String {
        switch self {
        case .bash: Self.bash(commands)
        case .zsh: Self.zsh(commands)
        case .fish: Self.fish(commands)
        }
    }

    private static func bash(_ commands: [Command]) -> String {
        let choices = commands.flatMap { command in
            command.allOptions.filter { !$0.choices.isEmpty }.map {
                "    \(command.name):\($0.name):*) words=\(quoted($0.choices.joined(separator: " "))) ;;"
            }
        }
        let options = commands.map {
            "    \($0.name):*:-*) words=\(quoted(($0.allOptions.map(\.name) + ["--help"]).joined(separator: " "))) ;;"
        }
        return """
            _bipack() {
                local word=${COMP_WORDS[COMP_CWORD]} words=
                case ${COMP_WORDS[1]}:${COMP_WORDS[COMP_CWORD - 1]}:$word in
            \((choices + options).joined(separator: "\n"))
                esac
                ((COMP_CWORD > 1)) || words=\(quoted(commands.map(\.name).joined(separator: " ")))
                mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
            }
            complete -o default -F _bipack bipack
            """
    }

    private static func zsh(_ commands: [Command]) -> String {
        let cases = commands.map { command in
            let specifications = command.allOptions.flatMap { option in
                let help = option.hint.map { "[]:".contains($0) ? "\\\($0)" : String($0) }.joined()
                let action = option.choices.isEmpty ? "_files" : "(\(option.choices.joined(separator: " ")))"
                return option.names.map { quoted("*\($0)[\(help)]" + (option.value == nil ? "" : ":value:" + action)) }
            }
            return
                "\(command.name)) _arguments \((specifications + ["'*:file:_files'"]).joined(separator: " \\\n    ")) ;;"
        }
        return """
            #compdef bipack
            local -a commands=(\(commands.map { quoted("\($0.name):\($0.summary)") }.joined(separator: "\n    ")))
            if ((CURRENT == 2)); then
                _describe command commands
                return
            fi
            shift words
            ((CURRENT--))
            case $words[1] in
            \(cases.joined(separator: "\n"))
            esac
            """
    }

    private static func fish(_ commands: [Command]) -> String {
        commands.flatMap { command in
            let options = command.allOptions.map { option in
                let names = option.names.map { ($0.hasPrefix("--") ? "-l " : "-s ") + $0.drop { $0 == "-" } }
                let value = option.choices.isEmpty ? "-r" : "-x -a " + quoted(option.choices.joined(separator: " "))
                let words = names + (option.value == nil ? [] : [value]) + ["-d", quoted(option.hint)]
                return "complete -c bipack -n '__fish_seen_subcommand_from \(command.name)' "
                    + words.joined(separator: " ")
            }
            return ["complete -c bipack -n __fish_use_subcommand -f -a \(command.name) -d \(quoted(command.summary))"]
                + options
        }.joined(separator: "\n")
    }

    private static func quoted(_ text: String) -> String { "'\(text.replacing("'", with: #"'\''"#))'" }
}

extension Option {
    /// The first sentence of its help.
    fileprivate var hint: String { String(help.split(separator: ". ")[0]) }
}
