"""The formats in which systems export notes. Each is read as plain text, and `text.markup` puts them together."""
