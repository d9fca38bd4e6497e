import '@trivet/core';
import '@trivet/kinds';
