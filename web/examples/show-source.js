// Prints the example's own markup under it, as it was written.
const page = await (await fetch(location.href)).text();
const [, markup] = /<div id="example">\n(.*)\n {6}<\/div>/s.exec(page);
const listing = Object.assign(document.createElement('pre'), { tabIndex: 0 });
listing.textContent = markup.replace(/^ {8}/gm, '');
document.querySelector('main').append(listing);
