# The name by which the tables know a kernel: Breed<Assembly> for
# void evo::on_cuda::teams<evo::on_cuda::Breed<evo::jigsaw::Assembly>, true>(...), or for that type alone.
function kernel_name(text,    at, depth, letter) {
  gsub(/\(anonymous namespace\)::|[A-Za-z0-9_]+::|^ *void | /, "", text)
  if (text ~ /^Device/) sub(/<.*/, "", text)  # CUB's
  sub(/^(teams|items)</, "", text)
  for (at = 1; at <= length(text); at++) {
    letter = substr(text, at, 1)
    if (depth == 0 && letter ~ /[,>(]/) break
    depth += (letter == "<") - (letter == ">")
  }
  return substr(text, 1, at - 1)
}
