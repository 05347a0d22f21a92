# Reads recorded rows of budgets.txt and then found ones, and fails if these are worse. A kernel of the folder's own
# must be in both; one of the engine's or CUB's, which has no warps here, may come and go, and counts in `all`.
function fail(cause) { print "FAILED: " cause; failed = 1 }

BEGIN { slack = 1.02; split("- - - - sm_75 sm_90 sm_120", cards) }
{ name = $1 " " $2; optional = $4 != "-" && $5 == "-" }
FILENAME == ARGV[1] { recorded[name] = $0; if (!optional) awaited[name] = 1; next }
!(name in recorded) { if (!optional) fail(name " has no budget"); next }
{
  delete awaited[name]
  split(recorded[name], budget)
  if ($3 > slack * budget[3]) fail(name " counts " $3 ", and its budget is " budget[3])
  if ($4 != "-" && $4 > budget[4]) fail(name " takes " $4 " bytes of scratch, and its budget is " budget[4])
  for (card = 5; card <= 7; card++) {
    if (budget[card] == "-" || ($card == "-" && card == 7)) continue  # before CUDA 12.8 there is no sm_120
    if ($card + 0 < budget[card]) fail(name " fits " $card " warps on " cards[card] ", and its floor is " budget[card])
  }
}
END {
  for (name in awaited) fail(name " has a budget, and is no longer hot")
  exit failed
}
