variable "name" {}
variable "image" {}
variable "settings" {
  type = object({ size = number, range = string, ports = optional(set(string), [80, 443]) })
}

resource "terraform_data" "subnet" {
  count = var.settings.size
  input = { range = cidrsubnet(var.settings.range, 8, count.index), tags = { service = var.name } }
}

resource "terraform_data" "server" {
  count            = length(terraform_data.subnet)
  input            = { subnet = terraform_data.subnet[count.index].id, tags = { service = var.name } }
  triggers_replace = var.image
}

resource "terraform_data" "attachment" {
  for_each = { for i, server in terraform_data.server : "server-${i}" => server.id }
  input    = each.value
}

resource "terraform_data" "listener" {
  for_each = var.settings.ports
  input    = { port = each.key, targets = values(terraform_data.attachment)[*].id }
}
