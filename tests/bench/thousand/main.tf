variable "image" {
  default = "2"
}

locals {
  services = { for i in range(50) : format("service-%02d", i) => { size = 6, range = cidrsubnet("10.0.0.0/8", 8, i) } }
}

module "service" {
  for_each = local.services
  source   = "./service"
  name     = each.key
  settings = each.value
  image    = var.image
}
