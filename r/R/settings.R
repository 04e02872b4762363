# From a call's arguments to the settings of a job. The schema says which options there are, and
# each one's type chooses how its value is converted.

# A command's options, under the names that they have in R.
schema_of <- function(command) {
  options <- .Call(c_schema, command)
  names(options) <- chartr("-", "_", vapply(options, `[[`, "", "name"))
  options
}

job_settings <- function(command, values) {
  schema <- schema_of(command)
  unknown <- setdiff(names(values), names(schema))
  if ("" %in% unknown) refuse("each option after the places needs its name; see ?lowroad_options")
  if (length(unknown) > 0) {
    refuse("lr_", command, "() has no option `", unknown[1], "`; see ?lowroad_options")
  }
  needed <- names(Filter(function(option) option$is_needed, schema))
  for (name in needed) if (is.null(values[[name]])) refuse("`", name, "` must not be NULL")
  values <- Filter(Negate(is.null), values)
  settings <- Map(option_settings, schema[names(values)], values, names(values))
  unlist(settings, recursive = FALSE, use.names = FALSE)
}

# A list of settings, since an option may take several values in turn.
option_settings <- function(option, value, name) {
  convert <- switch(option$type,
    flag = truth_setting,
    output = output_setting,
    raster = raster_setting,
    places = , table = , paint = , portals = data_setting,
    plain_setting
  )
  if (is.vector(value) && length(value) == 0) refuse("`", name, "` is empty")
  lapply(each_value(option, value), function(one) {
    c(list(option = option$name), convert(one, name, option))
  })
}

each_value <- function(option, value) {
  takes_pair <- grepl(",", option$placeholder, fixed = TRUE)
  if (option$type == "raster" && takes_pair && !is.matrix(value)) {
    return(as.list(value))
  }
  if (!option$repeats || is_labelled(option, value) || is.object(value)) {
    return(list(value))
  }
  each_repeat(option, value, takes_pair)
}

# Numbers may be one pair or a grid, and a matrix may have a pair in each row.
each_repeat <- function(option, value, takes_pair) {
  if (is.matrix(value)) {
    return(if (takes_pair) asplit(value, 1) else list(value))
  }
  if (is.numeric(value) && (takes_pair || option$type != "text")) list(value) else as.list(value)
}

is_plain_list <- function(value) is.list(value) && !is.object(value)

# Shapes and what to say of them, as in `list(roads, 60)` or `list(districts, "name")`.
is_labelled <- function(option, value) {
  takes_label <- option$type == "portals" || grepl("=", option$placeholder, fixed = TRUE)
  is_word <- function(one) is.atomic(one) && length(one) == 1 && !grepl("=", one, fixed = TRUE)
  takes_label && is_plain_list(value) && length(value) > 1 && all(vapply(value[-1], is_word, NA))
}

truth_setting <- function(value, name, option) list(numbers = as.double(as_truth(value, name)))

# TRUE has the part returned, and a path has it written.
output_setting <- function(value, name, option) {
  if (is.logical(value)) truth_setting(value, name) else list(text = as_path(value, name))
}

raster_setting <- function(value, name, option) list(data = raster_data(value, name))

data_setting <- function(value, name, option) {
  if (is.character(value) && is.null(c(dim(value), names(value)))) {
    return(list(text = as_path(value, name)))
  }
  if (option$type == "table") {
    table <- if (is.data.frame(value)) value else two_columns(value, name)
    return(list(data = table_data(table, name, no_number = "NA")))
  }
  if (!is_labelled(option, value)) {
    return(list(data = feature_data(value, name)))
  }
  list(data = feature_data(value[[1]], name), text = as_words(value[-1]))
}

plain_setting <- function(value, name, option) {
  if (is.function(value) && option$placeholder == "RULE") {
    return(list(numbers = slope_table(value)))
  }
  if (is.data.frame(value) && option$placeholder == "RULE") {
    return(list(data = table_data(value, name)))
  }
  if (inherits(value, "crs")) value <- value$wkt
  if (!is_plain_vector(value)) {
    refuse("`", name, "` must be text or numbers, with no NA; it takes ", option$placeholder)
  }
  if (grepl("^(y|lat)", c(names(value), "")[1], ignore.case = TRUE)) value <- rev(value)
  list(text = path.expand(as_words(value)))
}

is_plain_vector <- function(value) {
  (is.character(value) || is.numeric(value)) && length(value) > 0 && !anyNA(value) &&
    !is.object(value)
}

as_words <- function(values) enc2utf8(paste(vapply(values, as_text, ""), collapse = ","))

as_path <- function(value, name) {
  if (!is.character(value) || length(value) != 1 || is.na(value) || !nzchar(value)) {
    refuse("`", name, "` must be one name or path")
  }
  enc2utf8(path.expand(value))
}
