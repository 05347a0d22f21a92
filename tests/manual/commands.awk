# Prints the program's commands from a page's `sh` blocks, a line each. A block that is a whole script is written to
# the working folder, and its command runs that.
/^```/ { inside = $0 == "```sh"; script = ""; next }
!inside { next }
/^#!/ { script = "script-" NR; print "bash " script }
script { print > script; next }
sub(/\\$/, "") { begun = begun $0; next }
{ $0 = begun $0; begun = ""; sub(/^build\/[a-z]+\/evopuzzle /, "evopuzzle ") }
/^((mpirun|srun) .*)?evopuzzle / { print }
