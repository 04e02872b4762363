# The list in ?lowroad_options, as Rd. It is made from the schema as the package is installed.
options_rd <- function() {
  commands <- c("solve", "field", "corridor", "links", "coverage")
  rows <- do.call(rbind, lapply(commands, option_rows))
  shared <- names(which(table(rows$item) == length(commands)))
  rows$heading <- ifelse(rows$item %in% shared, rows$group, sprintf("In lr_%s()", rows$command))
  rows$heading[rows$heading %in% c("Options", "Ends", "Places")] <- "In every function"
  rows <- rows[order(rows$item %in% shared), ]
  rows <- rows[rows$group != "Arguments" & !duplicated(rows[c("heading", "item")]), ]
  items <- split(rows$item, factor(rows$heading, unique(rows$heading)))
  lists <- vapply(items, paste, "", collapse = "\n")
  paste0("\\subsection{", names(items), "}{\\describe{\n", lists, "\n}}", collapse = "\n")
}

option_rows <- function(command) {
  schema <- schema_of(command)
  help <- vapply(schema, `[[`, "", "description")
  help <- sub("default: standard output", "default: it is returned", help, fixed = TRUE)
  item <- sprintf("\\item{\\code{%s}}{%s.}", names(schema), gsub("%", "\\%", help, fixed = TRUE))
  data.frame(command, group = vapply(schema, `[[`, "", "group"), item)
}
