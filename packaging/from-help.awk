# Reads the layout of CommandLine::help(). See from-help.

function roff(text) {
  gsub(/\\/, "\\e", text)
  gsub(/-/, "\\-", text)
  return "\\&" text
}

/^Usage: / { usage[++pages] = substr($0, 8); part = "summary"; next }
/^Options:$/ { part = "options"; next }
/^Examples:$/ { part = "examples"; next }
/^$/ { next }
part == "summary" { summary[pages] = summary[pages] (summary[pages] == "" ? "" : " ") $0 }
part == "examples" { examples = examples roff(substr($0, 3)) "\n" }
part == "options" {
  line = $0
  if (line ~ /^  [^ ]/) {
    line = substr(line, 3)
    gap = match(line, /  /) ? RSTART : length(line) + 1
    head[++count] = substr(line, 1, gap - 1)
    page_of[count] = pages
    line = substr(line, gap)
  }
  sub(/^ +/, "", line)
  help[count] = help[count] (help[count] == "" ? "" : " ") line
}

function flag_of(i) { return match(head[i], /--[a-z-]+/) ? substr(head[i], RSTART, RLENGTH) : "" }
function value_of(i) { return match(head[i], /[A-Z][][A-Z:]*$/) ? substr(head[i], RSTART) : "" }

# The words of a help that ends ": one, two (default one)".
function choices_of(i,  words) {
  words = help[i]
  sub(/ \(default.*/, "", words)
  if (!match(words, /: [A-Za-z0-9-]+(, [A-Za-z0-9-]+)+$/)) return ""
  words = substr(words, RSTART + 2)
  gsub(/,/, "", words)
  return words
}

function print_man(  page, i) {
  print ".TH " toupper(name) " 6 \"\" \"" version "\" \"Parlor\""
  print ".SH NAME\n" name " \\- " summary[1] "\n.SH SYNOPSIS"
  for (page = 1; page <= pages; page++) print roff(usage[page]) "\n.br"
  for (page = 1; page <= pages; page++) {
    print page == 1 ? ".SH OPTIONS" : ".SS " roff(usage[page]) "\n" roff(summary[page])
    for (i = 1; i <= count; i++) {
      if (page_of[i] == page) print ".TP\n\\fB" roff(head[i]) "\\fR\n" roff(help[i])
    }
  }
  print ".SH EXAMPLES\n.nf\n" examples ".fi"
  print ".SH EXIT STATUS\n0 on success, 1 on failure, 2 for a mistake in the options."
  if (name == "parlor-server") print "75 if another server has the data directory."
  print ".SH SEE ALSO\nparlor(6), parlor\\-server(6), parlor\\-bot(6), tankwar(6),"
  print "and the manual in share/doc/parlor."
}

function print_bash(  i, words, call, reply) {
  call = "_" name
  gsub(/-/, "_", call)
  words = commands
  print call "() {\n  case $3 in"
  for (i = 1; i <= count; i++) {
    words = words " " (flag_of(i) == "" ? choices_of(i) : flag_of(i))
    if (flag_of(i) == "" || value_of(i) == "") continue
    reply = choices_of(i) != "" ? "-W '" choices_of(i) "'" : value_of(i) == "DIR" ? "-d" : \
            value_of(i) == "FILE" ? "-f" : "-W ''"
    if (reply !~ /^-W/) print "    " flag_of(i) ") compopt -o filenames 2>/dev/null ;;&"
    print "    " flag_of(i) ") mapfile -t COMPREPLY < <(compgen " reply " -- \"$2\") ;;"
  }
  print "    *) mapfile -t COMPREPLY < <(compgen -W '" words "' -- \"$2\") ;;"
  print "  esac\n}\ncomplete -F " call " " name
}

function print_fish(  i, line, about) {
  print "complete -c " name " -f -a '" commands "'"
  for (i = 1; i <= count; i++) {
    about = help[i]
    sub(/( \(|[.:;] ).*/, "", about)
    gsub(/['\\]/, "", about)
    line = "complete -c " name (flag_of(i) == "" ? "" : " -l " substr(flag_of(i), 3))
    if (flag_of(i) != "" && value_of(i) != "") line = line (value_of(i) ~ /FILE|DIR/ ? " -rF" : " -x")
    print line (choices_of(i) == "" ? "" : " -a '" choices_of(i) "'") " -d '" about "'"
  }
}

END {
  if (form == "man") print_man()
  if (form == "bash") print_bash()
  if (form == "fish") print_fish()
}
